import { SkillError } from "../runtime/errors.js";
import type { SkillContext, SkillDefinition } from "./definition.js";
import { findAction, parseParams, returnsProblem } from "./invoke.js";

export type ContextOptions = Partial<SkillContext>;

/** A context for calling an action in a test. Its `fetch` is the global one, which `mockFetch` replaces. */
export function createContext({ credentials = {}, fetch, log, page }: ContextOptions = {}): SkillContext {
  return {
    credentials,
    fetch: fetch ?? ((input, init) => globalThis.fetch(input, init)),
    log: log ?? ((...parts) => console.error(...parts)),
    page,
  };
}

/** For tests: validates `params`, runs the action, and throws if the result breaks `returns`. */
export async function callAction(
  skill: SkillDefinition,
  name: string,
  params: unknown = {},
  options: ContextOptions = {},
): Promise<unknown> {
  const action = findAction(skill, name);
  const result = await action.execute(await parseParams(action, params), createContext(options));
  const problem = await returnsProblem(action, result);
  if (problem) throw new SkillError("BAD_RESULT", problem);
  return result;
}
