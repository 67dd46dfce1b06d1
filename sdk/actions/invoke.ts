import type { z } from "zod";
import { UserInputError } from "../runtime/errors.js";
import { printableField, printableText } from "../runtime/serialize.js";
import type { ActionDefinition, SkillDefinition } from "./definition.js";
import { surelyFits } from "./surely-fits.js";

const MOST_ISSUES = 10;

export interface Failure {
  code: string;
  message: string;
  details?: unknown;
}

/** The definition that a skill's module exports. A CommonJS build nests it once more. */
export function definitionIn(module: { default?: unknown }): SkillDefinition {
  const exported = module.default as { default?: unknown } | undefined;
  const definition = (exported?.default ?? exported) as SkillDefinition | undefined;
  if (typeof definition?.actions !== "object" || definition.actions === null) {
    throw new Error("it must end in `export default defineSkill({ name, description, actions })`");
  }
  return definition;
}

export function findAction({ name: skill, actions }: SkillDefinition, name: string): ActionDefinition {
  if (Object.hasOwn(actions, name)) return actions[name] as ActionDefinition;
  const available = Object.keys(actions).join(", ");
  throw new UserInputError(`Unknown action: ${name} on skill ${skill}. Available: ${available}`);
}

/** Fills in defaults and drops unknown keys. Rejects with a UserInputError. */
export async function parseParams(action: ActionDefinition, params: unknown): Promise<unknown> {
  const parsed = await action.params.safeParseAsync(params);
  if (parsed.success) return parsed.data;
  throw new UserInputError(`Parameter validation failed: ${describeIssues(parsed.error.issues)}`);
}

/** How a result breaks the action's `returns`, if it does. */
export async function returnsProblem(action: ActionDefinition, result: unknown): Promise<string | undefined> {
  if (!action.returns || surelyFits(action.returns, result)) return undefined;
  const parsed = await action.returns.safeParseAsync(result);
  return parsed.error && `The result does not match \`returns\`: ${describeIssues(parsed.error.issues)}`;
}

/** Goes by shape rather than by class, since a skill may hold its own copy of SkillError. */
export function failureOf(thrown: unknown): Failure {
  if (!(thrown instanceof Error)) {
    // Such as an API's error body, thrown as it came.
    const text = typeof thrown === "object" ? JSON.stringify(printableField(thrown)) : printableText(thrown);
    return { code: "UNKNOWN_ERROR", message: text };
  }
  const { code, details } = thrown as Partial<Failure>;
  const message = printableText(thrown.message || thrown);
  return typeof code === "string" ? { code, message, details } : { code: "UNKNOWN_ERROR", message };
}

function describeIssues(issues: readonly z.ZodIssue[]): string {
  const texts = issues
    .slice(0, MOST_ISSUES)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  if (issues.length > MOST_ISSUES) texts.push(`and ${issues.length - MOST_ISSUES} more`);
  return texts.join("; ");
}
