import { isBooleanText } from "./literals.js";
import { cleanOptionText } from "./quotes.js";
import { type ArgSpec, type ArgsSchema, findArgSpec, type RawArgs, type RawValue } from "./schema.js";

/** A command line sorted into options and positionals, with nothing converted or refused yet. */
export interface ScannedArguments {
  options: Map<string, RawValue>;
  positionals: string[];
  /** The options that the schema lacks, as typed but without any `=value`. */
  unknown: string[];
  wantsHelp: boolean;
}

/** One option that a token names. It has no value if the next token may supply one. */
interface OptionMention {
  name: string;
  value?: string | boolean;
}

/** Reads a command line. The declared types decide which tokens are values. It never throws. */
export function scanArguments(argv: readonly string[], schema: ArgsSchema): ScannedArguments {
  const scanned: ScannedArguments = { options: new Map(), positionals: [], unknown: [], wantsHelp: false };
  const end = argv.includes("--") ? argv.indexOf("--") : argv.length;
  const tokens = argv.slice(0, end);
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (isOptionToken(token)) scanOption(token, tokens, schema, scanned);
    else scanned.positionals.push(token);
  }
  scanned.positionals.push(...argv.slice(end + 1));
  return scanned;
}

/** `Object.fromEntries` defines its keys, so even `__proto__` is plain data. */
export function toRawArgs({ options, positionals }: ScannedArguments): RawArgs {
  return { _: positionals, ...Object.fromEntries([...options].filter(([name]) => name !== "_")) };
}

function scanOption(token: string, rest: string[], schema: ArgsSchema, scanned: ScannedArguments): void {
  for (const mention of readMentions(token, schema)) {
    if (asksForHelp(mention, schema)) {
      scanned.wantsHelp = true;
      continue;
    }
    const spec = findArgSpec(schema, mention.name);
    if (!spec) scanned.unknown.push(token.replace(/=.*/s, ""));
    const value = mention.value ?? takeValue(rest, spec, schema) ?? true;
    recordOption(
      scanned.options,
      mention.name,
      typeof value === "string" ? cleanOptionText(value, spec) : value,
    );
  }
}

function isOptionToken(token: string): boolean {
  return token.startsWith("-") && token !== "-";
}

function readMentions(token: string, schema: ArgsSchema): OptionMention[] {
  const isLong = token.startsWith("--");
  const body = token.slice(isLong ? 2 : 1);
  const equals = body.indexOf("=");
  if (equals >= 0) return [{ name: body.slice(0, equals), value: body.slice(equals + 1) }];
  if (!isLong && body.length > 1) return [...body].map((name) => ({ name, value: true }));
  if (body.startsWith("no-") && !findArgSpec(schema, body)) return [{ name: body.slice(3), value: false }];
  return [{ name: body }];
}

function asksForHelp({ name, value }: OptionMention, schema: ArgsSchema): boolean {
  return (name === "help" || name === "h") && value !== false && !findArgSpec(schema, name);
}

function takeValue(rest: string[], spec: ArgSpec | undefined, schema: ArgsSchema): string | undefined {
  const [next] = rest;
  return next !== undefined && isValueFor(next, spec, schema) ? rest.shift() : undefined;
}

function isValueFor(token: string, spec: ArgSpec | undefined, schema: ArgsSchema): boolean {
  // An undeclared option has no type to go by.
  if (!spec) return !token.startsWith("-");
  if (spec.type === "boolean") return isBooleanText(cleanOptionText(token, spec));
  return !looksLikeLongOption(token) && !isKnownOption(token, schema);
}

/** True of `--name` and `--name=any text`, but not of `---` or `--force is risky`. */
function looksLikeLongOption(token: string): boolean {
  return /^--[\p{L}_][\p{L}\p{N}_.:-]*(=|$)/u.test(token);
}

function isKnownOption(token: string, schema: ArgsSchema): boolean {
  const isKnown = (mention: OptionMention) =>
    findArgSpec(schema, mention.name) || asksForHelp(mention, schema);
  return isOptionToken(token) && readMentions(token, schema).every(isKnown);
}

/** Repeated text gathers into an array. A flag replaces what came before, and text replaces a flag. */
function recordOption(options: Map<string, RawValue>, name: string, value: string | boolean): void {
  const earlier = options.get(name);
  if (typeof value === "boolean" || earlier === undefined || typeof earlier === "boolean") {
    options.set(name, value);
  } else {
    options.set(name, [earlier, value].flat());
  }
}
