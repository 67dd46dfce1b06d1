import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { constants } from "node:os";
import { type CaptureResult, type OutputChunks, toCaptureResult } from "./result.js";

export interface RunSkillOptions {
  /** Added to the test's own environment. Undefined removes a variable. */
  env?: Record<string, string | undefined>;
  /** The skill's stdin, which is otherwise empty. */
  input?: string | Uint8Array;
}

/**
 * Runs the skill's built bundle in a child Node, as an agent would. The test keeps running meanwhile, so it
 * can serve the skill's requests. Death by a signal gives exit code 128 plus the signal's number.
 */
export function runSkill(args: readonly string[], options: RunSkillOptions = {}): Promise<CaptureResult> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...options.env };
    const child = spawn(process.execPath, [findSkillBundle(), ...args], { env });
    const chunks: OutputChunks = { stdout: [], stderr: [] };
    child.stdout.on("data", (chunk: Uint8Array) => chunks.stdout.push(chunk));
    child.stderr.on("data", (chunk: Uint8Array) => chunks.stderr.push(chunk));
    child.on("error", reject);
    child.on("close", (code, signal) => {
      resolve(toCaptureResult(chunks, signal ? 128 + constants.signals[signal] : (code ?? 1)));
    });
    // A skill is free to exit without reading its input.
    child.stdin.on("error", () => {});
    child.stdin.end(options.input);
  });
}

function findSkillBundle(): string {
  const bundle = process.env.HONE_SKILL_BUNDLE;
  if (!bundle) {
    throw new Error(
      "[runSkill] HONE_SKILL_BUNDLE is not set. Run this test with `hone test`, from a skill that has src/main.ts.",
    );
  }
  // Node would exit with 1, which a test of an error path could take for the skill's own answer.
  if (!existsSync(bundle)) throw new Error(`[runSkill] HONE_SKILL_BUNDLE names no file: ${bundle}`);
  return bundle;
}
