// Runs a skill's actions inside the worker. Nothing here guards anything: the host checks every request.
import type { SkillContext, SkillDefinition } from "../actions/definition.js";
import { definitionIn, failureOf, findAction, parseParams, returnsProblem } from "../actions/invoke.js";
import type { Page } from "../actions/page.js";
import { findRoundedInteger, roundingProblem } from "../runtime/literals.js";
import { printableField } from "../runtime/serialize.js";
import { installGlobals, library } from "./globals.js";
import { logger } from "./log.js";

installGlobals();

const { fetch } = globalThis;
const log = logger("info");

let skill: Promise<SkillDefinition>;
let credentials: Record<string, string>;

/** `module` may still be loading. If that fails, every call does. */
export function start(module: Promise<object>, given: Record<string, string>): void {
  credentials = given;
  skill = module.then(definitionIn);
  skill.catch(() => {});
}

/** Answers with the manifest. */
export async function inspect(id: number, ownCode: string): Promise<void> {
  const { inspectSkill } = library<typeof import("./inspect.js")>("inspect");
  try {
    host.finish(id, inspectSkill(await skill, ownCode));
  } catch (error) {
    fail(id, error);
  }
}

/** `pageState` is empty unless the skill uses the browser. */
export async function call(id: number, name: string, json: string, pageState: string): Promise<void> {
  let isValidating = false;
  try {
    const action = findAction(await skill, name);
    isValidating = true;
    const params = await parseParams(action, readParams(json));
    isValidating = false;
    const context: SkillContext = { credentials: { ...credentials }, fetch, log };
    if (pageState) context.page = openPage(id, pageState);
    const result = await action.execute(params, context);
    host.finish(id, result, await returnsProblem(action, result));
  } catch (error) {
    fail(id, error, isValidating);
  }
}

function readParams(json: string): unknown {
  const rounded = findRoundedInteger(json);
  if (rounded) throw new Error(`Parameter validation failed: ${roundingProblem(rounded)}`);
  return JSON.parse(json);
}

/** For a promise that was rejected with nothing waiting for it. */
export function reject(id: number, reason: unknown): void {
  const { code, message } = failureOf(reason);
  host.fail(id, false, code, `A promise that nothing awaited was rejected: ${message}`);
}

function fail(id: number, error: unknown, isBadParams = false): void {
  const { code, message, details } = failureOf(error);
  host.fail(id, isBadParams, isBadParams ? "USER_INPUT_ERROR" : code, message, printableField(details));
}

function openPage(id: number, state: string): Page {
  return library<typeof import("./page.js")>("page").createPage(id, JSON.parse(state));
}
