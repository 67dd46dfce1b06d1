import type { Page, Response } from "playwright-core";
import { DEVICES, FINDERS, LOCATOR_METHODS, PAGE_METHODS, type PageReply, type Step } from "./protocol.js";

const NAVIGATIONS = ["goto", "goBack", "goForward", "reload"];

/** Follows a chain of calls that a skill sent, which may be anything at all. */
export async function perform(page: Page, steps: readonly Step[]): Promise<PageReply> {
  let target: unknown = page;
  let methods: readonly string[] = [...FINDERS, ...PAGE_METHODS];
  for (const { name, args } of steps) {
    if (target === page && args === undefined && Object.hasOwn(DEVICES, name)) {
      target = page[name as keyof typeof DEVICES];
      methods = DEVICES[name as keyof typeof DEVICES];
      continue;
    }
    if (!methods.includes(name) || !Array.isArray(args)) throw new Error(`The page has no method ${name}`);
    refuseWaysOut(name, args);
    target = await (target as Record<string, (...args: unknown[]) => unknown>)[name]?.(...args);
    methods = FINDERS.includes(name) ? [...FINDERS, ...LOCATOR_METHODS] : [];
  }
  return toReply(steps.at(-1)?.name ?? "", target);
}

function refuseWaysOut(name: string, args: readonly unknown[]): void {
  const [first] = args;
  if (name === "goto" && !(typeof first === "string" && /^(https?:\/\/|about:blank$)/i.test(first))) {
    throw new Error("The page can go only to an address that starts with http:// or https://");
  }
  if (args.some((argument) => typeof argument === "object" && argument !== null && "path" in argument)) {
    throw new Error("The page cannot read or write files: leave out `path`");
  }
}

function toReply(name: string, value: unknown): PageReply {
  if (Buffer.isBuffer(value)) return { base64: value.toString("base64") };
  // A handle cannot travel, so the skill learns only whether there is one.
  if (name === "waitForSelector") return { value: value ? {} : null };
  if (!NAVIGATIONS.includes(name) || !value) return { value: JSON.parse(JSON.stringify({ value })).value };
  const response = value as Response;
  return { response: { status: response.status(), ok: response.ok(), url: response.url() } };
}
