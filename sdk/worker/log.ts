import { printableField, printableText } from "../runtime/serialize.js";

/** A plain object at the end becomes the entry's fields, and all else its message. */
export function logger(level: string): (...parts: unknown[]) => void {
  return (...parts) => {
    const fields = isPlainObject(parts.at(-1)) ? parts.pop() : undefined;
    host.log(level, parts.map(describe).join(" "), printableField(fields));
  };
}

function isPlainObject(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function describe(part: unknown): string {
  if (!isPlainObject(part) && !Array.isArray(part)) return printableText(part);
  return JSON.stringify(printableField(part));
}
