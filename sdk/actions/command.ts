import { UserInputError } from "../runtime/errors.js";
import { foldName, suggestName } from "../runtime/suggest.js";
import { type Catalog, type CatalogAction, type JsonSchema, propertiesOf, typesOf } from "./catalog.js";
import { actionHelp, skillHelp } from "./command-help.js";
import { convertFlag } from "./command-value.js";

export interface ActionCall {
  action: string;
  params: Record<string, unknown>;
  warning?: string;
}

export type Command = ActionCall | { help: string };

/**
 * Reads `ACTION WORDS --param value ...`, for `hone call` and for a built script alike. `invocation` is what
 * help shows before the action. Throws a UserInputError.
 */
export function readCommand(catalog: Catalog, words: readonly string[], invocation: string): Command {
  const firstFlag = words.findIndex((word) => word.startsWith("--") || word === "-h");
  const leading = firstFlag < 0 ? words : words.slice(0, firstFlag);
  for (let count = leading.length; count > 0; count--) {
    const name = findName(leading.slice(0, count).join("_"), Object.keys(catalog.actions));
    if (name === undefined) continue;
    const action = catalog.actions[name] as CatalogAction;
    const call = readFlags(name, action.params, words.slice(count));
    return call ?? { help: actionHelp(catalog, name, action, invocation) };
  }
  return {
    help: skillHelp(catalog, actionsToList(catalog, leading, words.slice(leading.length)), invocation),
  };
}

/** An exact name wins. Otherwise letter case, `-` and `_` make no difference. */
function findName(word: string, names: readonly string[]): string | undefined {
  return names.includes(word) ? word : names.find((name) => foldName(name) === foldName(word));
}

function isHelpFlag(word: string): boolean {
  return word === "--help" || word === "-h";
}

/** `pages --help` lists `pages_list` and `pages_get`. Words that were meant to run something are an error. */
function actionsToList(catalog: Catalog, leading: readonly string[], flags: readonly string[]): string[] {
  const actions = Object.keys(catalog.actions);
  const given = leading.join("_");
  const group = actions.filter((name) => foldName(name).startsWith(foldName(given)));
  if (given === "" && flags.length === 0) return actions;
  if (group.length > 0 && flags.some(isHelpFlag)) return group;
  if (given === "") throw new UserInputError("Missing action: name it before the flags", { actions });
  const suggestion = suggestName(given, actions);
  const advice = suggestion === undefined ? "" : `. Did you mean ${suggestion}?`;
  throw new UserInputError(`Unknown action: ${given} on skill ${catalog.name}${advice}`, { actions });
}

/** Nothing if the words ask for help. */
function readFlags(action: string, schema: JsonSchema, words: readonly string[]): ActionCall | undefined {
  const flags = new Flags(schema);
  if (words.some((word) => isHelpFlag(word) && !flags.nameOf(word))) return undefined;
  // A parameter may be called `help`, but then it needs a value.
  if (words.at(-1) === "--help") return undefined;
  const params = new Map<string, unknown>();
  const stray: string[] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (!word.startsWith("--")) stray.push(word);
    // The output is JSON in any case.
    else if (word !== "--json" || flags.nameOf(word)) params.set(...flags.read(word, rest));
  }
  const missing = schema.required?.filter((name) => !params.has(name)).map((name) => `--${name}`) ?? [];
  if (missing.length > 0) throw new UserInputError(`Missing required argument: ${missing.join(", ")}`);
  const warning = `Ignored: ${stray.join(" ")}. Put quotes around a value that has spaces.`;
  return { action, params: Object.fromEntries(params), warning: stray.length > 0 ? warning : undefined };
}

class Flags {
  private readonly properties: Record<string, JsonSchema>;
  /** The schema of a flag that is not listed, if the action takes such. */
  private readonly other: JsonSchema | undefined;

  constructor(schema: JsonSchema) {
    this.properties = propertiesOf(schema);
    const isOpen = !schema.properties && !schema.anyOf && !schema.allOf;
    const { additionalProperties } = schema;
    this.other = typeof additionalProperties === "object" ? additionalProperties : isOpen ? {} : undefined;
  }

  nameOf(word: string): string | undefined {
    return word.startsWith("--") ? findName(keyOf(word), Object.keys(this.properties)) : undefined;
  }

  /** Takes the flag's value from `rest`, unless it was given with `=`. */
  read(word: string, rest: string[]): [name: string, value: unknown] {
    const name = this.nameOf(word);
    const schema = name === undefined ? this.other : this.properties[name];
    if (!schema) throw this.unknown(keyOf(word));
    const equals = word.indexOf("=");
    const text =
      equals >= 0 ? word.slice(equals + 1) : this.isValue(rest[0], schema) ? rest.shift() : undefined;
    return [name ?? keyOf(word), convertFlag(`--${keyOf(word)}`, text, schema)];
  }

  /** Text may start with dashes, as long as it is not one of the action's flags. */
  private isValue(word: string | undefined, schema: JsonSchema): boolean {
    if (word === undefined) return false;
    return !word.startsWith("--") || (typesOf(schema).includes("string") && !this.nameOf(word));
  }

  private unknown(key: string): UserInputError {
    const names = Object.keys(this.properties);
    const suggestion = suggestName(key, names);
    const advice = suggestion === undefined ? "" : `. Did you mean --${suggestion}?`;
    return new UserInputError(`Unknown option: --${key}${advice}`, {
      options: names.map((name) => `--${name}`),
    });
  }
}

function keyOf(flag: string): string {
  return flag.slice(2).replace(/=.*/s, "");
}
