import type { z } from "zod";
import { ignoreOverride, type OverrideCallback, parseDef, zodToJsonSchema } from "zod-to-json-schema";
import type { JsonSchema } from "./catalog.js";

/** What a schema accepts, as JSON Schema (draft 7). A part that is used twice is written out twice. */
export function toJsonSchema(schema: z.ZodTypeAny): JsonSchema {
  const { $schema: _, ...converted } = zodToJsonSchema(schema, {
    $refStrategy: "none",
    pipeStrategy: "input",
    applyRegexFlags: true,
    // Unknown keys are refused only by a strict object.
    removeAdditionalStrategy: "strict",
    allowedAdditionalProperties: undefined,
    override: keepWhatWouldBeLost,
  });
  return converted as JsonSchema;
}

const keepWhatWouldBeLost: OverrideCallback = (definition, refs, seen) => {
  const { currentPath } = refs;
  const isInsideItself =
    seen && seen.path.length < currentPath.length && seen.path.every((part, at) => part === currentPath[at]);
  if (isInsideItself) return { $ref: seen.path.join("/") };

  // The converter folds a union of plain types or literals into one list, which has no room for descriptions.
  const { typeName, options, description } = definition as z.ZodUnionDef;
  if (String(typeName) !== "ZodUnion" || !options.some((option) => option.description)) return ignoreOverride;
  const anyOf = options.map(
    (option, at) => parseDef(option._def, { ...refs, currentPath: [...currentPath, "anyOf", `${at}`] }) ?? {},
  );
  return description ? { anyOf, description } : { anyOf };
};
