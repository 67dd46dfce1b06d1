// Reads a JSON Schema as the forms that a value may take.

export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean | Schema;
  items?: Schema | Schema[];
  additionalItems?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  allOf?: Schema[];
  not?: Schema;
  $ref?: string;
}

export interface Form {
  /** One of JSON Schema's types, or "any". */
  type: string;
  schema: Schema;
}

export interface Property {
  /** One from each form of the object that has it. */
  schemas: Schema[];
  isRequired: boolean;
}

function resolve(reference: string, root: Schema): Schema {
  let target: unknown = root;
  for (const step of reference.split("/").slice(1)) {
    target = (target as Record<string, unknown> | undefined)?.[
      step.replaceAll("~1", "/").replaceAll("~0", "~")
    ];
  }
  return target ?? {};
}

function typesOf(schema: Schema): string[] {
  if (schema.type) return typeof schema.type === "string" ? [schema.type] : schema.type;
  // This is how `undefined` is written.
  if (schema.not) return [];
  return choicesOf(schema)?.map((choice) => (choice === null ? "null" : typeof choice)) ?? ["any"];
}

export const choicesOf = (schema: Schema) => (schema.const === undefined ? schema.enum : [schema.const]);

/** With references followed, and unions and intersections taken apart. */
export function formsOf(schemas: Schema[], root: Schema, seen = new Set<Schema>()): Form[] {
  return schemas.flatMap((schema) => {
    if (seen.has(schema)) return [];
    seen.add(schema);
    const parts = schema.$ref ? [resolve(schema.$ref, root)] : (schema.anyOf ?? schema.oneOf ?? schema.allOf);
    return parts ? formsOf(parts, root, seen) : typesOf(schema).map((type) => ({ type, schema }));
  });
}

/** Those of all the forms, which are objects. One is required if each form requires it. */
export function propertiesOf(forms: Form[]): Map<string, Property> {
  const properties = new Map<string, Property>();
  for (const { schema } of forms) {
    for (const [name, part] of Object.entries(schema.properties ?? {})) {
      properties.set(name, {
        schemas: [...(properties.get(name)?.schemas ?? []), part],
        isRequired: forms.every((form) => form.schema.required?.includes(name)),
      });
    }
  }
  return properties;
}

/** Whether naming its properties would leave none of its content out. */
export function isClosedObject({ type, schema }: Form): boolean {
  return type === "object" && !schema.additionalProperties && Object.keys(schema.properties ?? {}).length > 0;
}

export function itemsOf({ schema }: Form): Schema[] {
  return [schema.items ?? {}, schema.additionalItems ?? []].flat();
}

export function fitsInt32({ schema }: Form): boolean {
  const lowest = schema.minimum ?? schema.exclusiveMinimum ?? -Infinity;
  const highest = schema.maximum ?? schema.exclusiveMaximum ?? Infinity;
  return lowest >= -(2 ** 31) && highest < 2 ** 31;
}
