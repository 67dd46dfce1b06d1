import { type ArgsSchema, type CommandSpec, UserInputError } from "hone/runtime";

export const commonArgs = {
  repo: { type: "string", required: true, desc: "The repository, as owner/name" },
} as const;

export const numberOption = { type: "number", required: true, desc: "The issue's number" } as const;
export const limitOption = {
  type: "number",
  default: 30,
  desc: "The most to return; 30 by default",
} as const;
export const dryRunOption = { type: "boolean", desc: "Print the requests and change nothing" } as const;

/** Gives a command that lives in its own file the types of its options and of the common ones. */
export function defineCommand<const Own extends ArgsSchema>(spec: CommandSpec<Own, typeof commonArgs>) {
  return spec;
}

export function requirePositiveInteger(option: string, value: number): number {
  if (Number.isInteger(value) && value > 0) return value;
  throw new UserInputError(`${option} must be a positive integer, received: ${value}`);
}

export function requireText(option: string, value: string): string {
  if (value === "") throw new UserInputError(`${option} must not be empty`);
  return value;
}
