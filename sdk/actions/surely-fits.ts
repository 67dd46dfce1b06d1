// In an interpreter, Zod takes longer over a result than all the rest of a call, as it copies each value and
// keeps its path. Nearly every result is fine, and that is far quicker to see.
import type { z } from "zod";

/** True only if Zod would accept the value. False means that Zod must be asked. */
type Check = (value: unknown) => boolean;

const unsure: Check = () => false;

function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  // To Zod, what can be awaited is a promise.
  return Object.getPrototypeOf(value) === Object.prototype && !("then" in value);
}

function allFit(values: readonly unknown[], check: Check): boolean {
  // Not `every`, which skips holes.
  for (let index = 0; index < values.length; index++) {
    if (!check(values[index])) return false;
  }
  return true;
}

function objectCheck({ shape, unknownKeys, catchall }: z.ZodObjectDef): Check {
  if (unknownKeys === "strict" || String(catchall._def.typeName) !== "ZodNever") return unsure;
  const keys = Object.keys(shape());
  let checks: Check[] | undefined;
  return (value) => {
    if (!isPlainObject(value)) return false;
    // Not before, since a shape may hold its own object.
    checks ??= Object.values(shape()).map(checkOf);
    for (let index = 0; index < keys.length; index++) {
      if (!checks[index]?.(value[keys[index] as string])) return false;
    }
    return true;
  };
}

function compile(schema: z.ZodTypeAny): Check {
  const definition = schema._def;
  const byZod: Check = (value) => schema.safeParse(value).success;
  switch (definition.typeName) {
    case "ZodAny":
    case "ZodUnknown":
      return () => true;
    case "ZodBoolean":
      return (value) => typeof value === "boolean";
    case "ZodString":
      return definition.checks.length > 0 ? byZod : (value) => typeof value === "string";
    case "ZodNumber":
      if (definition.checks.length === 0) return (value) => Number.isFinite(value);
      return definition.checks.length === 1 && definition.checks[0].kind === "int" ? Number.isInteger : byZod;
    case "ZodLiteral":
      return (value) => value === definition.value;
    case "ZodEnum":
      return (value) => typeof value === "string" && definition.values.includes(value);
    case "ZodNull":
      return (value) => value === null;
    case "ZodOptional":
    case "ZodNullable": {
      const [inner, absent] = [
        checkOf(definition.innerType),
        definition.typeName === "ZodNullable" ? null : undefined,
      ];
      return (value) => value === absent || inner(value);
    }
    case "ZodUnion": {
      const options: Check[] = definition.options.map(checkOf);
      return (value) => options.some((option) => option(value));
    }
    case "ZodArray": {
      if (definition.minLength || definition.maxLength || definition.exactLength) return unsure;
      const item = checkOf(definition.type);
      return (value) => Array.isArray(value) && allFit(value, item);
    }
    case "ZodRecord": {
      const [key, item] = [checkOf(definition.keyType), checkOf(definition.valueType)];
      return (value) =>
        isPlainObject(value) && allFit(Object.keys(value), key) && allFit(Object.values(value), item);
    }
    case "ZodObject":
      return objectCheck(definition);
    default:
      return unsure;
  }
}

const compiled = new WeakMap<z.ZodTypeAny, Check>();

function checkOf(schema: z.ZodTypeAny): Check {
  const check = compiled.get(schema) ?? compile(schema);
  compiled.set(schema, check);
  return check;
}

export const surelyFits = (schema: z.ZodTypeAny, value: unknown): boolean => checkOf(schema)(value);
