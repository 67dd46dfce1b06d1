import type { Program, ProgramCommand } from "./program.js";
import { type ArgSpec, type ArgsSchema, findArgSpec } from "./schema.js";

const INVOCATION = "node scripts/main.mjs";
const HELP_NAME_WIDTH = 16;

export function formatProgramHelp({ name, description, commonArgs, commands }: Program): string {
  const commandRows = commands.map((command) => helpRow(command.name, command.description));
  const tip = `Tip: run \`${INVOCATION} <command> --help\` to see a specific command's options.`;
  return [
    `${name} — ${description}`.trim(),
    helpBlock("Usage:", [`${INVOCATION} <command> [options]`]),
    helpBlock("Commands:", commandRows),
    helpBlock("Common options:", [...optionRows(commonArgs), ...helpFlagRows(commonArgs)]),
    ...(commands.length > 0 ? [tip] : []),
  ].join("\n\n");
}

export function formatCommandHelp(program: Program, { name, description, schema }: ProgramCommand): string {
  const rows = optionRows(schema);
  return [
    `${program.name} ${name} — ${description}`,
    helpBlock("Usage:", [`${INVOCATION} ${name} [options]`]),
    helpBlock("Options:", rows.length > 0 ? rows : ["(none)"]),
  ].join("\n\n");
}

export function helpBlock(heading: string, rows: string[]): string {
  return [heading, ...rows].join("\n  ");
}

function helpRow(name: string, text: string): string {
  return `${name.padEnd(HELP_NAME_WIDTH)} ${text}`;
}

function optionRows(schema: ArgsSchema): string[] {
  return Object.entries(schema).map(([name, spec]) => helpRow(`--${name}`, describeOption(spec)));
}

function describeOption({ type, required, desc, choices }: ArgSpec): string {
  const text = `<${type}> [${required ? "required" : "optional"}] ${desc ?? ""}`;
  return choices ? `${text} (${choices.join("/")})` : text;
}

/** Leaves out a spelling that the skill has taken for an option of its own. */
function helpFlagRows(schema: ArgsSchema): string[] {
  const flags = ["--help", "-h"].filter((flag) => !findArgSpec(schema, flag.replace(/^-+/, "")));
  return flags.length > 0 ? [helpRow(flags.join(", "), " Show help")] : [];
}
