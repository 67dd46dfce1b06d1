import type { Page } from "../actions/page.js";
import {
  DEVICES,
  FINDERS,
  INITIAL_STATE,
  LOCATOR_METHODS,
  PAGE_METHODS,
  type PageReply,
  type PageState,
  type Step,
} from "../browser/protocol.js";
import { SkillError } from "../runtime/errors.js";

/** Sends each use of the page to the browser's driver, as the chain of calls that leads to it. */
export function createPage(call: number, known: Partial<PageState>): Page {
  let state = { ...INITIAL_STATE, ...known };

  async function perform(steps: Step[]): Promise<unknown> {
    const reply = await send(call, steps);
    state = reply.state ?? state;
    if (reply.error !== undefined) throw new SkillError("BROWSER_ERROR", reply.error);
    if (reply.base64 !== undefined) return Buffer.from(reply.base64, "base64");
    const { response } = reply;
    if (!response) return reply.value;
    return { status: () => response.status, ok: () => response.ok, url: () => response.url };
  }

  function methods(before: Step[], names: readonly string[], finish: (steps: Step[]) => unknown) {
    const method =
      (name: string) =>
      (...args: unknown[]) =>
        finish([...before, { name, args: withoutTrailingUndefined(args) }]);
    return Object.fromEntries(names.map((name) => [name, method(name)]));
  }

  const locator = (steps: Step[]): object => ({
    ...methods(steps, FINDERS, locator),
    ...methods(steps, LOCATOR_METHODS, perform),
  });
  const devices = Object.entries(DEVICES).map(([name, names]) => [name, methods([{ name }], names, perform)]);
  return {
    ...methods([], FINDERS, locator),
    ...methods([], PAGE_METHODS, perform),
    ...Object.fromEntries(devices),
    url: () => state.url,
    viewportSize: () => state.viewport,
    evaluate: (code: unknown, argument: unknown) =>
      perform([{ name: "evaluate", args: [typeof code === "function" ? callText(code, argument) : code] }]),
  };
}

function send(call: number, steps: Step[]): Promise<PageReply> {
  return new Promise((resolve, reject) => {
    host.page(
      call,
      JSON.stringify(steps, refuseWhatJsonWouldLose),
      (reply) => resolve(host.parseJson(reply) as PageReply),
      (code, message) => reject(new SkillError(code, message)),
    );
  });
}

function refuseWhatJsonWouldLose(_key: string, value: unknown): unknown {
  if (typeof value !== "function" && !(value instanceof RegExp)) return value;
  throw new TypeError(
    "The page takes only what JSON can carry: use text in place of a pattern or a function",
  );
}

function callText(code: object, argument: unknown): string {
  return `(${code})(${JSON.stringify(argument, refuseWhatJsonWouldLose)})`;
}

/** JSON would make null of it, which Playwright does not take for "no options". */
function withoutTrailingUndefined(args: unknown[]): unknown[] {
  return args.length > 0 && args.at(-1) === undefined ? withoutTrailingUndefined(args.slice(0, -1)) : args;
}
