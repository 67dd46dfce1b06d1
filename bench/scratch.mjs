// The temporary folder that holds every fixture, and the home that every timed program sees.
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { noReports } from "../tests/peers/programs.mjs";

/** Makes a fixture on first use, so that a filtered run pays only for its own. */
export function lazily(make) {
  let value;
  return () => (value ??= make());
}

export function remove(path) {
  fs.rmSync(path, { recursive: true, force: true });
}

const top = lazily(() => {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hone-bench-")));
  process.on("exit", () => remove(folder));
  process.on("SIGINT", () => process.exit(130));
  return folder;
});

export const newFolder = (purpose) => fs.mkdtempSync(join(top(), `${purpose}-`));

export const scratchFile = (name) => join(top(), name);

export const environment = lazily(() => ({ ...noReports, HOME: newFolder("home"), PATH: process.env.PATH }));

export const clearHoneCache = () => remove(join(environment().HOME, ".cache/hone"));

/** Writes `{ path: content }` below `root`. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, path)), { recursive: true });
    fs.writeFileSync(join(root, path), content);
  }
}
