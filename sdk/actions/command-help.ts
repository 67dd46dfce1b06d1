import { helpBlock } from "../runtime/help.js";
import { type Catalog, type CatalogAction, type JsonSchema, propertiesOf, typesOf } from "./catalog.js";

const TYPE_NAMES: Record<string, string> = {
  integer: "INT",
  number: "FLOAT",
  boolean: "BOOL",
  string: "STRING",
};

export function skillHelp(catalog: Catalog, actions: readonly string[], invocation: string): string {
  const rows = actions.flatMap((name) => {
    const action = catalog.actions[name] as CatalogAction;
    return [`${name} — ${action.description}`, ...flagRows(action.params).map((row) => `  ${row}`)];
  });
  return [
    `${catalog.name} — ${catalog.description}`,
    helpBlock("Usage:", [`${invocation} <action> [--param value]...`]),
    helpBlock("Actions:", rows),
    `Tip: run \`${invocation} <action> --help\` to see what an action returns.`,
  ].join("\n\n");
}

export function actionHelp(
  catalog: Catalog,
  name: string,
  action: CatalogAction,
  invocation: string,
): string {
  const { params, returns } = action;
  const rows = flagRows(params);
  return [
    `${catalog.name} ${name} — ${action.description}`,
    helpBlock("Usage:", [`${invocation} ${name}${rows.length > 0 ? " [--param value]..." : ""}`]),
    helpBlock("Parameters:", rows.length > 0 ? rows : ["(none)"]),
    ...(returns ? [helpBlock("Returns:", [outline(returns)])] : []),
  ].join("\n\n");
}

function flagRows(params: JsonSchema): string[] {
  const flags = Object.entries(propertiesOf(params)).map(([name, schema]) => ({
    usage: `--${name} ${typeName(schema)}`,
    notes: notesOn(schema, params.required?.includes(name) ?? false),
  }));
  const width = Math.max(...flags.map(({ usage }) => usage.length));
  return flags.map(({ usage, notes }) => `${usage.padEnd(width)}  ${notes}`.trimEnd());
}

function typeName(schema: JsonSchema): string {
  const names = typesOf(schema).flatMap((type) => (type === "null" ? [] : (TYPE_NAMES[type] ?? "JSON")));
  return [...new Set(names)].join("|") || "JSON";
}

function notesOn(schema: JsonSchema, isRequired: boolean): string {
  const choices = choicesOf(schema);
  const isStructured = typesOf(schema).some((type) => type === "array" || type === "object");
  return [
    schema.description,
    isStructured && `(${outline(schema)})`,
    choices.length > 0 && `(one of: ${choices.join(", ")})`,
    schema.minimum !== undefined && `(at least ${schema.minimum})`,
    schema.maximum !== undefined && `(at most ${schema.maximum})`,
    isRequired && "(required)",
    schema.default !== undefined && `(default: ${JSON.stringify(schema.default)})`,
  ]
    .filter(Boolean)
    .join(" ");
}

function choicesOf(schema: JsonSchema): unknown[] {
  if (schema.const !== undefined) return [schema.const];
  const members = (schema.anyOf ?? []).filter(({ type }) => type !== "null").map(choicesOf);
  return schema.enum ?? (members.every((choices) => choices.length > 0) ? members.flat() : []);
}

/** As in "array of { id, name }". */
function outline(schema: JsonSchema): string {
  const fields = Object.keys(propertiesOf(schema));
  if (fields.length > 0) return `{ ${fields.join(", ")} }`;
  const { items } = schema;
  if (Array.isArray(items)) return `[${items.map(outline).join(", ")}]`;
  return items ? `array of ${outline(items)}` : typesOf(schema).join(" or ") || "any";
}
