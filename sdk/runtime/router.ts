import { dispatch } from "./dispatch.js";
import { handleCliError } from "./output.js";
import type { Program } from "./program.js";
import type { ArgsSchema, RawArgs, ResolvedArgs } from "./schema.js";
import { tolerateClosedStreams } from "./streams.js";

export interface RouterOptions<Common extends ArgsSchema = ArgsSchema> {
  /** The skill's name, shown in help. */
  name: string;
  description?: string;
  /** Options that every command takes. */
  commonArgs?: Common;
  /** Passes undeclared options to the handler's `raw`, instead of refusing them. */
  allowUnknownOptions?: boolean;
}

/** The common arguments that a command does not declare again. */
export type InheritedArgs<Own extends ArgsSchema, Common extends ArgsSchema> = string extends keyof Own
  ? ResolvedArgs<Common>
  : Omit<ResolvedArgs<Common>, keyof Own>;

export interface CommandSpec<Own extends ArgsSchema = ArgsSchema, Common extends ArgsSchema = ArgsSchema> {
  name: string;
  description: string;
  /** The command's options. One that shares a name with a common option replaces it. */
  args?: Own;
  /** Prints its result with `writeResult`, and fails by throwing. What it returns is awaited, then dropped. */
  handler: (args: ResolvedArgs<Own> & InheritedArgs<Own, Common>, raw: RawArgs) => unknown;
}

export interface Router<Common extends ArgsSchema = ArgsSchema> {
  /** Adds a command. Of two with the same name, the first wins. */
  command<const Own extends ArgsSchema = Record<never, never>>(
    spec: CommandSpec<Own, Common>,
  ): Router<Common>;
  /** Runs `process.argv.slice(2)`. A failure is printed and sets `process.exitCode`; nothing exits or throws. */
  run(argv: readonly string[]): Promise<void>;
}

/** Starts a skill's command line: typed options, help, and one line of JSON for any error. */
export function createRouter<const Common extends ArgsSchema = Record<never, never>>(
  options: RouterOptions<Common>,
): Router<Common> {
  const program: Program = {
    name: options.name,
    description: options.description ?? "",
    commonArgs: options.commonArgs ?? {},
    allowUnknownOptions: options.allowUnknownOptions ?? false,
    commands: [],
  };
  const router: Router<Common> = {
    command(spec) {
      program.commands.push({
        name: spec.name,
        description: spec.description,
        schema: { ...program.commonArgs, ...spec.args },
        handle: (args, raw) => spec.handler(args as Parameters<typeof spec.handler>[0], raw),
      });
      return router;
    },
    run(argv) {
      // Handlers may write to the streams themselves.
      tolerateClosedStreams();
      return dispatch(program, argv).catch(handleCliError);
    },
  };
  return router;
}
