import { printableText } from "./serialize.js";

const MAXIMUM_CAUSE_DEPTH = 4;

/** `fetch` says only "fetch failed", and keeps the reason in a chain of causes. */
export function describeNetworkFailure(error: unknown, depth = 0): string {
  if (!(error instanceof Error)) return printableText(error);
  if (depth === MAXIMUM_CAUSE_DEPTH) return error.message;
  // A host with several addresses fails with one error for each, and no message of its own.
  const causes: unknown[] = error instanceof AggregateError ? error.errors : [error.cause];
  const reasons = causes.filter(Boolean).map((cause) => describeNetworkFailure(cause, depth + 1));
  return [error.message, reasons.join("; ")].filter(Boolean).join(": ") || error.name;
}

/** `mockFetch` is bundled separately, so it marks its error with a registered symbol, not a class. */
export function isUnmatchedMock(error: unknown): boolean {
  return error instanceof Error && Symbol.for("hone.unmatchedMock") in error;
}
