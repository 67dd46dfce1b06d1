import type { ArgsSchema, RawArgs } from "./schema.js";

/** A command as the router keeps it, its argument types erased. */
export interface ProgramCommand {
  name: string;
  description: string;
  /** The common options, then the command's own. */
  schema: ArgsSchema;
  handle(args: Record<string, unknown>, raw: RawArgs): unknown;
}

/** Everything that a skill has declared. */
export interface Program {
  name: string;
  description: string;
  commonArgs: ArgsSchema;
  allowUnknownOptions: boolean;
  commands: ProgramCommand[];
}
