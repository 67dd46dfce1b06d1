/** How the text of an option becomes a value. A `list` takes one item each time it is repeated. */
export type ArgType = "string" | "number" | "boolean" | "list" | "json";

/** The declaration of one option. */
export interface ArgSpec<T extends ArgType = ArgType> {
  type: T;
  /** The option must be given, even if it has a default. An empty value counts as given. */
  required?: boolean;
  /** Shown in help. */
  desc?: string;
  /** The value when the option is absent. It is not validated. */
  default?: unknown;
  /** The values that a `string` option accepts. */
  choices?: readonly string[];
}

/** Option declarations by name: the key `limit` is given as `--limit`. */
export type ArgsSchema = Record<string, ArgSpec>;

/** An option before conversion: its text, its repeats, `true` for `--name` or `false` for `--no-name`. */
export type RawValue = string | boolean | string[];

/** The options that were given, before conversion. `"limit" in raw` tells an absent number from 0. */
export interface RawArgs {
  /** The positional arguments, the command first. */
  _: string[];
  [name: string]: RawValue;
}

/** A default that has widened to `string` is taken to be one of the choices. */
export type DefaultChoice<Default> = Default extends string
  ? string extends Default
    ? never
    : Default
  : Default extends undefined | null
    ? ""
    : never;

/** What an option with choices holds when it is left out. */
export type AbsentChoice<Spec> = Spec extends { required: true }
  ? never
  : Spec extends { default: infer Default }
    ? DefaultChoice<Default>
    : "";

/** The value that a handler receives for one declaration. */
export type ArgValue<Spec> = Spec extends { type: "string" }
  ? Spec extends { choices: readonly (infer Choice extends string)[] }
    ? Choice | AbsentChoice<Spec>
    : string
  : Spec extends { type: "number" }
    ? number
    : Spec extends { type: "boolean" }
      ? boolean
      : Spec extends { type: "list" }
        ? string[]
        : Spec extends { type: "json" }
          ? unknown
          : never;

/** The converted arguments of a schema. Absent ones are `""`, `0`, `false`, `[]` or, for JSON, undefined. */
export type ResolvedArgs<Schema extends ArgsSchema> = {
  -readonly [Name in keyof Schema]: ArgValue<Schema[Name]>;
};

/** Looks at own keys only, so that `--constructor` finds nothing. */
export function findArgSpec(schema: ArgsSchema, name: string): ArgSpec | undefined {
  return Object.hasOwn(schema, name) ? schema[name] : undefined;
}
