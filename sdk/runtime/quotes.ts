import { isBooleanText, isJsonText, isNumberText } from "./literals.js";
import type { ArgSpec } from "./schema.js";

/**
 * Trims an option's value. Agents often quote a value once too often, so a pair of outer quotes goes too,
 * but only if the value is not valid with them. Free text is always valid, and so keeps its quotes.
 */
export function cleanOptionText(text: string, spec: ArgSpec | undefined): string {
  const trimmed = text.trim();
  const inner = /^(["'])(.*)\1$/s.exec(trimmed)?.[2];
  return inner === undefined || isValidAsItStands(trimmed, spec) ? trimmed : inner.trim();
}

function isValidAsItStands(text: string, spec: ArgSpec | undefined): boolean {
  switch (spec?.type) {
    case "number":
      return isNumberText(text);
    case "boolean":
      return isBooleanText(text);
    case "json":
      return isJsonText(text);
    case "string":
      return spec.choices?.includes(text) ?? true;
    default:
      return true;
  }
}
