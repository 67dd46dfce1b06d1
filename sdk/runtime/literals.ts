export function isBooleanText(text: string): boolean {
  return /^(true|false|1|0)$/.test(text);
}

export function isNumberText(text: string): boolean {
  return text !== "" && Number.isFinite(Number(text));
}

export function isJsonText(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Whether a number is written out as an integer beyond 2^53. An exponent asks for a float, so it passes. */
export function isOversizedInteger(text: string): boolean {
  const digits = /^[+-]?(\d+|0x[\da-f]+|0o[0-7]+|0b[01]+)(?:\.0*)?$/i.exec(text)?.[1];
  return digits !== undefined && BigInt(digits) > 2n ** 53n;
}

/** The first oversized integer in valid JSON. `JSON.parse` on Node 18 and 20 shows only the rounded value. */
export function findOversizedInteger(json: string): string | undefined {
  // Strings are matched too, so that the digits inside them are skipped.
  return json.match(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g)?.find(isOversizedInteger);
}
