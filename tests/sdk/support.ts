import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { type ArgsSchema, createRouter, type RawArgs, type RouterOptions } from "hone/runtime";
import { type CaptureResult, captureOutput } from "hone/testing";

export interface Received {
  args: Record<string, unknown>;
  raw: RawArgs;
}

/** Runs a skill whose one command is `go`. `received` is set only if the handler ran. */
export async function invoke(
  args: ArgsSchema,
  argv: string[],
  options: Partial<RouterOptions> = {},
): Promise<CaptureResult & { received?: Received }> {
  let received: Received | undefined;
  const router = createRouter({ name: "sample", ...options }).command({
    name: "go",
    description: "Go",
    args,
    handler(values, raw) {
      received = { args: values, raw };
    },
  });
  const output = await captureOutput(() => router.run(argv));
  return { ...output, received };
}

export async function accepted(schema: ArgsSchema, ...options: string[]): Promise<Received> {
  const { received, stderr } = await invoke(schema, ["go", ...options]);
  assert.ok(received, `${JSON.stringify(options)} was refused: ${stderr}`);
  return received;
}

/** The error text of a call that must be refused as bad input. */
export async function refused(schema: ArgsSchema, ...options: string[]): Promise<string> {
  const output = await invoke(schema, ["go", ...options]);
  assert.equal(output.received, undefined, "the handler ran");
  const line = errorLine(output);
  assert.equal(line.code, "USER_INPUT_ERROR");
  return String(line.error);
}

export function errorLine({ stdout, stderr, exitCode }: CaptureResult): Record<string, unknown> {
  assert.deepEqual({ stdout, exitCode }, { stdout: "", exitCode: 1 });
  assert.match(stderr, /^[^\n]+\n$/);
  return JSON.parse(stderr);
}

/** Serves on loopback until the test ends, and gives the base URL. */
export async function serve(context: TestContext, listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  context.after(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function setVariable(context: TestContext, name: string, value: string | undefined): void {
  const assign = (text: string | undefined) => {
    if (text === undefined) delete process.env[name];
    else process.env[name] = text;
  };
  const earlier = process.env[name];
  assign(value);
  context.after(() => assign(earlier));
}

export function temporaryScript(context: TestContext, source: string): string {
  const folder = mkdtempSync(join(tmpdir(), "hone-sdk-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const script = join(folder, "main.mjs");
  writeFileSync(script, source);
  return script;
}

/** A Lehmer generator: a failure repeats on every run. */
export function createRandom(seed: number) {
  let state = seed;
  const below = (limit: number) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = <T>(items: readonly T[]) => items[below(items.length)] as T;
  const several = <T>(limit: number, make: () => T) => Array.from({ length: below(limit) }, make);
  return { below, pick, several };
}
