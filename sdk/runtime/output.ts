import { HttpError, SkillError } from "./errors.js";
import { printableText, stringifyLeniently } from "./serialize.js";
import { writeLine } from "./streams.js";
import { redactUrl, redactUrlWithin } from "./url.js";

/** Anything that `JSON.stringify` accepts. */
export type Jsonish = unknown;

export interface WriteErrorOptions {
  /** Replaces the error's own code. */
  code?: string;
  /** Merged into the top level of the line, last, so it may overwrite any key. */
  extra?: Record<string, unknown>;
}

/** Prints the result as one line of JSON on stdout, with no envelope. */
export function writeResult<T extends Jsonish = unknown>(payload: T): void {
  writeLine("stdout", JSON.stringify(payload) ?? "null");
}

/** Prints a progress line on stderr, where it cannot corrupt the result. */
export function notify(message: string): void {
  writeLine("stderr", `\u2139\uFE0F  ${message}`);
}

/** Prints `{"ok":false,"code":…,"error":…}` on stderr and sets the exit code to 1. It does not exit. */
export function writeError(errorOrMessage: unknown, options: WriteErrorOptions = {}): void {
  const fields = errorFields(errorOrMessage);
  process.exitCode = 1;
  writeLine("stderr", stringifyLeniently({ ...fields, code: options.code ?? fields.code, ...options.extra }));
}

/** As `writeError`, and adds the stack of an Error that is no SkillError, since that one is a bug. */
export function handleCliError(error: unknown): void {
  const unexpected = error instanceof Error && !(error instanceof SkillError);
  writeError(error, unexpected ? { extra: { stack: error.stack } } : {});
}

function errorFields(error: unknown): Record<string, unknown> {
  const message = printableText(error instanceof Error ? error.message : error);
  if (!(error instanceof SkillError)) return { ok: false, code: "UNKNOWN_ERROR", error: message };
  const fields = { ok: false, code: error.code, error: message, details: error.details };
  if (!(error instanceof HttpError)) return fields;
  const url = printableText(error.url);
  return { ...fields, error: redactUrlWithin(message, url), status: error.status, url: redactUrl(url) };
}
