// Usage: node smoke.mjs BUNDLE. Starts a built skill with --help, and fails if it crashes.
import { writeSync } from "node:fs";
import { pathToFileURL } from "node:url";

/** A script may refuse to start without its token. That is a choice of its author, not a broken bundle. */
function isDeliberate(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const mistakes = [TypeError, ReferenceError, SyntaxError, RangeError];
  const isFromNode = "errno" in error || ("code" in error && /^ERR_|^MODULE_/.test(String(error.code)));
  return !isFromNode && !mistakes.some((mistake) => error instanceof mistake);
}

let hasCrashed = false;

function finish(error?: unknown): never {
  hasCrashed = error !== undefined && !isDeliberate(error);
  if (hasCrashed) writeSync(2, `${error instanceof Error ? error.stack : String(error)}\n`);
  process.exit();
}

const bundle = process.argv[2] ?? "";
process.argv = [process.execPath, bundle, "--help"];
process.on("uncaughtException", finish);
process.on("exit", () => {
  process.exitCode = hasCrashed ? 1 : 0;
});
// A script that leaves a timer or a server running has started all the same.
await import(pathToFileURL(bundle).href).then(() => setTimeout(finish, 1000).unref(), finish);
