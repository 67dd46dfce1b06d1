const UNPRINTABLE = "[Unprintable]";

/** `String(value)`, even for a value that cannot be converted. */
export function printableText(value: unknown): string {
  try {
    return String(value);
  } catch {
    return UNPRINTABLE;
  }
}

/** Compact JSON that never throws: a field that cannot be serialised must not hide the others. */
export function stringifyLeniently(fields: Record<string, unknown>): string {
  const entries = Object.entries(fields).map(([name, value]) => [name, printableField(value)]);
  return JSON.stringify(Object.fromEntries(entries));
}

/** A copy that `JSON.stringify` is sure to accept. */
export function printableField(value: unknown): unknown {
  try {
    const text: string | undefined = JSON.stringify(value, createLenientReplacer());
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return UNPRINTABLE;
  }
}

function createLenientReplacer(): (this: unknown, key: string, value: unknown) => unknown {
  // Only an ancestor makes a cycle: an object that merely appears twice is printed twice.
  const ancestors: unknown[] = [];
  return function (_key, value) {
    if (typeof value === "bigint") return value.toString();
    if (typeof value !== "object" || value === null) return value;
    ancestors.length = ancestors.indexOf(this) + 1;
    if (ancestors.includes(value)) return "[Circular]";
    ancestors.push(value);
    return value;
  };
}
