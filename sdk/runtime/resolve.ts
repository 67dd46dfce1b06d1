import { UserInputError } from "./errors.js";
import { findOversizedInteger, isBooleanText, isNumberText, isOversizedInteger } from "./literals.js";
import type { ScannedArguments } from "./scan.js";
import type { ArgSpec, ArgsSchema, ArgType, RawValue } from "./schema.js";
import { suggestName } from "./suggest.js";

/** Throws a UserInputError for the first option that the schema lacks. */
export function refuseUnknownOptions({ unknown, options }: ScannedArguments, schema: ArgsSchema): void {
  const [option] = unknown;
  if (option === undefined) return;
  // In `--text --word`, the word may have been meant as the text, so the missing value is the better report.
  for (const [name, spec] of Object.entries(schema)) {
    if (options.get(name) === true) resolveOption(`--${name}`, spec, true);
  }
  const names = Object.keys(schema);
  const negations = names.filter((name) => schema[name]?.type === "boolean").map((name) => `no-${name}`);
  const suggestion = suggestName(option, [...names, ...negations, "help"]);
  const advice = suggestion === undefined ? "" : `. Did you mean --${suggestion}?`;
  throw new UserInputError(`Unknown option: ${option}${advice}`, {
    options: names.map((name) => `--${name}`),
  });
}

/** Converts each declared option, in order. Throws a UserInputError for the first that is missing or bad. */
export function resolveArguments({ options }: ScannedArguments, schema: ArgsSchema): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(schema).map(([name, spec]) => [name, resolveOption(`--${name}`, spec, options.get(name))]),
  );
}

function resolveOption(option: string, spec: ArgSpec, value: RawValue | undefined): unknown {
  if (value === undefined) {
    if (spec.required) throw new UserInputError(`Missing required argument: ${option}`);
    return spec.default ?? absentValue(spec.type);
  }
  switch (spec.type) {
    case "string":
      return resolveString(option, value, spec.choices);
    case "number":
      return resolveNumber(option, value);
    case "boolean":
      return resolveBoolean(option, value);
    case "list":
      return typeof value === "boolean" ? [] : [value].flat();
    case "json":
      return resolveJson(option, value);
  }
}

function absentValue(type: ArgType): unknown {
  return { string: "", number: 0, boolean: false, list: [], json: undefined }[type];
}

function resolveString(option: string, value: RawValue, choices: readonly string[] | undefined): string {
  const text = Array.isArray(value) ? value.at(-1) : value;
  if (typeof text !== "string") throw badArgument(option, "must be a string");
  if (choices && !choices.includes(text)) {
    const expected = choices.join("/");
    throw new UserInputError(`Invalid value for ${option}; expected one of: ${expected}, received "${text}"`);
  }
  return text;
}

export function resolveNumber(option: string, value: RawValue): number {
  if (Array.isArray(value)) {
    throw badArgument(option, "cannot be passed multiple times; provide a single number");
  }
  if (typeof value === "boolean" || value === "") throw badArgument(option, "must be a number");
  if (!isNumberText(value)) throw badArgument(option, `must be a number, received: ${value}`);
  if (isOversizedInteger(value)) throw wouldBeRounded(option, value);
  return Number(value);
}

function resolveBoolean(option: string, value: RawValue): boolean {
  if (typeof value === "boolean") return value;
  if (typeof value === "string" && isBooleanText(value)) return value === "true" || value === "1";
  throw badArgument(option, `must be a boolean (true/false/1/0), received: ${value}`);
}

export function resolveJson(option: string, value: RawValue): unknown {
  if (typeof value !== "string") throw badArgument(option, `must be a JSON string, received: ${value}`);
  const parsed = parseJsonOption(option, value);
  const oversized = findOversizedInteger(value);
  if (oversized !== undefined) throw wouldBeRounded(option, oversized);
  return parsed;
}

function parseJsonOption(option: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badArgument(option, `is not valid JSON: ${(error as SyntaxError).message}`);
  }
}

function wouldBeRounded(option: string, integer: string): UserInputError {
  return badArgument(option, `holds an integer beyond 2^53, which would be rounded: ${integer}`);
}

export function badArgument(option: string, problem: string): UserInputError {
  return new UserInputError(`Argument ${option} ${problem}`);
}
