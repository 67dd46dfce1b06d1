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

/** Strings are matched too, so that the digits inside them are skipped. */
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** The first oversized integer in valid JSON. `JSON.parse` on Node 18 and 20 shows only the rounded value. */
export function findOversizedInteger(json: string): string | undefined {
  return json.match(STRING_OR_NUMBER)?.find(isOversizedInteger);
}

/** Whether an integer would be passed on as another. A program may write the float 1e18 out, so that passes. */
export function isRoundedInteger(text: string): boolean {
  return /^-?\d{16,}$/.test(text) && String(Number(text)) !== text;
}

/** The first rounded integer in valid JSON. */
export function findRoundedInteger(json: string): string | undefined {
  return /\d{16}/.test(json) ? json.match(STRING_OR_NUMBER)?.find(isRoundedInteger) : undefined;
}

export function roundingProblem(integer: string): string {
  return `${integer} is an integer beyond 2^53, which would be rounded; send it as a string`;
}
