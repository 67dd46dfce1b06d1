import { UserInputError } from "./errors.js";
import { formatCommandHelp, formatProgramHelp } from "./help.js";
import type { Program, ProgramCommand } from "./program.js";
import { refuseUnknownOptions, resolveArguments } from "./resolve.js";
import { type ScannedArguments, scanArguments, toRawArgs } from "./scan.js";
import type { ArgsSchema } from "./schema.js";
import { writeLine } from "./streams.js";
import { suggestName } from "./suggest.js";

interface CommandReading {
  command: ProgramCommand;
  scanned: ScannedArguments;
}

/** Shows help or runs a handler. Bad input is thrown as a UserInputError. */
export async function dispatch(program: Program, argv: readonly string[]): Promise<void> {
  const reading = findCommand(program, argv);
  if (!reading) return answerWithoutCommand(program, argv);
  const { command, scanned } = reading;
  if (scanned.wantsHelp) return writeLine("stdout", formatCommandHelp(program, command));
  if (!program.allowUnknownOptions) refuseUnknownOptions(scanned, command.schema);
  await command.handle(resolveArguments(scanned, command.schema), toRawArgs(scanned));
}

/**
 * Options may come before the command, and only the command knows which of them take a value. So each
 * command reads the line in its own way, and fits if its name is then the first positional.
 */
function findCommand({ commands }: Program, argv: readonly string[]): CommandReading | undefined {
  return [...new Set(argv)]
    .flatMap((token) => commands.find(({ name }) => name === token) ?? [])
    .map((command) => ({ command, scanned: scanArguments(argv, command.schema) }))
    .filter(({ command, scanned }) => scanned.positionals[0] === command.name)
    .sort(byFewestLeftovers)[0];
}

function byFewestLeftovers({ scanned: left }: CommandReading, { scanned: right }: CommandReading): number {
  return left.unknown.length - right.unknown.length || left.positionals.length - right.positionals.length;
}

function answerWithoutCommand(program: Program, argv: readonly string[]): void {
  const schema = everyOption(program);
  const scanned = scanArguments(argv, schema);
  const [word] = scanned.positionals;
  const intended = program.commands.find(({ name }) => name === word);
  if (word && !intended) throw unknownCommand(word, program);
  if (!scanned.wantsHelp && !program.allowUnknownOptions) {
    // A wrong flag may have taken the command for its value, and that must not end in success.
    const applicable = intended?.schema ?? schema;
    refuseUnknownOptions(scanArguments(argv, applicable), applicable);
  }
  writeLine("stdout", formatProgramHelp(program));
}

function everyOption({ commands, commonArgs }: Program): ArgsSchema {
  const schemas = [...commands.map(({ schema }) => schema), commonArgs];
  return Object.fromEntries(schemas.flatMap((schema) => Object.entries(schema)));
}

function unknownCommand(word: string, program: Program): UserInputError {
  const commands = program.commands.map(({ name }) => name);
  const suggestion = suggestName(word, commands);
  const advice = suggestion === undefined ? "" : `. Did you mean ${suggestion}?`;
  return new UserInputError(`Unknown command: ${word}${advice}`, { commands });
}
