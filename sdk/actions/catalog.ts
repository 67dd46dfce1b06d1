/** The keywords of JSON Schema that flags and help are made from. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  enum?: unknown[];
  const?: unknown;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  items?: JsonSchema | JsonSchema[];
  anyOf?: JsonSchema[];
  allOf?: JsonSchema[];
  minimum?: number;
  maximum?: number;
}

export interface CatalogAction {
  description: string;
  params: JsonSchema;
  returns?: JsonSchema;
}

/** The part of a manifest that a command line needs. */
export interface Catalog {
  name: string;
  description: string;
  actions: Record<string, CatalogAction>;
}

/** The JSON types that a schema admits. None means any. */
export function typesOf(schema: JsonSchema): string[] {
  if (schema.type) return [schema.type].flat();
  if (schema.allOf) return schema.allOf.map(typesOf).find((types) => types.length > 0) ?? [];
  // An optional item is written as "nothing, or the item".
  const choices = (schema.anyOf ?? []).filter((choice) => !("not" in choice)).map(typesOf);
  return choices.some((types) => types.length === 0) ? [] : [...new Set(choices.flat())];
}

/** An object's properties, with those of each member if it is a union or an intersection. */
export function propertiesOf(schema: JsonSchema): Record<string, JsonSchema> {
  const properties = new Map(Object.entries(schema.properties ?? {}));
  for (const member of [...(schema.anyOf ?? []), ...(schema.allOf ?? [])]) {
    for (const [name, property] of Object.entries(propertiesOf(member))) {
      const earlier = properties.get(name);
      properties.set(name, earlier ? { ...property, ...eitherOf(earlier, property) } : property);
    }
  }
  return Object.fromEntries(properties);
}

function eitherOf(first: JsonSchema, second: JsonSchema): JsonSchema {
  return { type: undefined, enum: undefined, const: undefined, anyOf: [first, second] };
}
