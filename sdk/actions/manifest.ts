import type { z } from "zod";
import { type Catalog, type CatalogAction, type JsonSchema, typesOf } from "./catalog.js";
import type { ActionDefinition, CredentialFieldDefinition, SkillDefinition } from "./definition.js";
import { toJsonSchema } from "./json-schema.js";

export interface CredentialField extends CredentialFieldDefinition {
  key: string;
  required: boolean;
}

export type Manifest = Omit<SkillDefinition, "actions" | "credentials"> &
  Catalog & { credentialFields: CredentialField[] };

/** Throws for a definition that cannot be run. A schema is converted when it is read. */
export function manifestOf(skill: SkillDefinition): Manifest {
  const { credentials = {}, actions, ...metadata } = skill;
  return {
    ...metadata,
    title: skill.title ?? skill.name,
    description: skill.description ?? "",
    doc: withoutFrontmatter(skill.doc ?? ""),
    // Before a skill could ask, the one of this name got a page.
    browser: skill.browser ?? skill.name === "browser",
    actions: Object.fromEntries(
      Object.entries(actions).map(([name, action]) => [name, describeAction(name, action)]),
    ),
    credentialFields: Object.entries(credentials).map(([key, field]) => describeCredential(key, field)),
  };
}

function withoutFrontmatter(doc: string): string {
  if (typeof doc !== "string") throw new Error("`doc` must be text");
  const text = doc.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
  return text.replace(/^---[ \t]*\n(?=[\w-]+:)[\s\S]*?\n---[ \t]*(\n+|$)/, "");
}

function describeAction(
  name: string,
  action: ActionDefinition,
): CatalogAction & Pick<ActionDefinition, "effect"> {
  if (typeof action?.execute !== "function")
    throw new Error(`the action \`${name}\` has no \`execute\` function`);
  const { description = "", effect, params, returns } = action;
  for (const [field, schema] of Object.entries(returns ? { params, returns } : { params })) {
    if (isSchema(schema)) continue;
    throw new Error(
      `\`${field}\` of the action \`${name}\` must be a Zod 3 schema, made with the SDK's \`z\``,
    );
  }
  return {
    description,
    effect,
    get params() {
      return objectSchema(name, toJsonSchema(params));
    },
    get returns() {
      return returns && toJsonSchema(returns);
    },
  };
}

function objectSchema(action: string, schema: JsonSchema): JsonSchema {
  if (typesOf(schema).every((type) => type === "object")) return { type: "object", ...schema };
  throw new Error(`\`params\` of the action \`${action}\` must be an object, as in \`z.object({})\``);
}

function describeCredential(key: string, field: CredentialFieldDefinition | z.ZodTypeAny): CredentialField {
  if (!isSchema(field)) {
    const { label = key, kind = "password", required } = field ?? {};
    return { ...field, key, label, kind, required: required !== false };
  }
  // The first SDK took schemas, which do not say what is secret.
  const isSetting = /(url|host|domain|region|site|email|user|username|name|id)$/i.test(key);
  const kind = isSetting ? "text" : "password";
  return { key, label: key, kind, required: !field.isOptional(), help: field.description };
}

function isSchema(value: unknown): value is z.ZodTypeAny {
  return typeof (value as { _def?: { typeName?: unknown } } | undefined)?._def?.typeName === "string";
}
