import { join } from "node:path";
import { peerProgram } from "./programs.mjs";

/** What Python's zipfile finds in an archive: `{ name: { mode, content } }` for each file. */
export function readZip(sandbox, archive) {
  const script = join(import.meta.dirname, "zip_entries.py");
  const entries = sandbox.run(peerProgram("python"), [script, archive], { status: 0 }).json;
  return Object.fromEntries(
    entries.map(({ name, mode, content }) => [name, { mode, content: Buffer.from(content, "base64") }]),
  );
}
