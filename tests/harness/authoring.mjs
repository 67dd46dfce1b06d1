// Workspaces to build, and ways to look at what came out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import { eventually, Sandbox, skillText } from "./sandbox.mjs";

/** A sandbox whose root is a workspace. */
export function workspace(context, files = {}) {
  return new Sandbox(context).write({ "hone.yaml": "version: 1\n", ...files });
}

/** The same files, moved below `folder`. */
export function below(folder, files) {
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));
}

/** The files of `skills/NAME`: a SKILL.md, unless `files` has its own, and `files`. */
export function skill(name, files = {}, folder = "skills") {
  const description = `Looks after the ${name} records. Use when the user asks about ${name}. Not for anything else at all.`;
  return below(`${folder}/${name}`, { "SKILL.md": skillText(name, { description }), ...files });
}

/** A module that prints `text`. */
export const printing = (text) => `console.log(${JSON.stringify(text)});\n`;

/** A module that exports `text` as `value`. */
export const exporting = (text) => `export const value = ${JSON.stringify(text)};\n`;

/** A module that prints the `value` of another. */
export const relaying = (specifier) => `import { value } from "${specifier}";\nconsole.log(value);\n`;

/** Runs the script of a built skill, and returns what it printed. */
export function runBuilt(box, folder, args = []) {
  return box.run("node", [box.path(folder, "scripts/main.mjs"), ...args], { status: 0 }).stdout.trim();
}

/** The text of a file, or "" while it is absent. */
export function textOf(box, path) {
  try {
    return box.read(path);
  } catch (error) {
    if (error.code === "ENOENT") return "";
    throw error;
  }
}

/** `{ path: content }` of everything below a folder, for comparing whole trees. */
export function contents(box, folder) {
  const entry = (path) => {
    const full = box.path(folder, path);
    return [path, fs.lstatSync(full).isFile() ? fs.readFileSync(full, "latin1") : "(not a file)"];
  };
  return Object.fromEntries(box.list(folder).map(entry));
}

export const namesIn = (box, folder) => fs.readdirSync(box.path(folder)).sort();
export const remove = (box, path) => fs.rmSync(box.path(path), { recursive: true });
export const move = (box, from, to) => fs.renameSync(box.path(from), box.path(to));
export const isExecutable = (box, path) => (fs.statSync(box.path(path)).mode & 0o100) !== 0;

/** The entries of a zip, read without the library that wrote it, each checked against its checksum. */
export function readZip(box, path) {
  const zip = fs.readFileSync(box.path(path));
  const end = zip.lastIndexOf("PK\x05\x06");
  const entries = [];
  for (let at = zip.readUInt32LE(end + 16); entries.length < zip.readUInt16LE(end + 10); ) {
    const [nameSize, extraSize, commentSize] = [28, 30, 32].map((field) => zip.readUInt16LE(at + field));
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    const content = zip.readUInt16LE(at + 10) === 0 ? stored : inflateRawSync(stored);
    assert.equal(crc32(content), zip.readUInt32LE(at + 16));
    const isUtf8 = (zip.readUInt16LE(at + 8) & 0x800) !== 0;
    const name = zip.toString(isUtf8 ? "utf8" : "latin1", at + 46, at + 46 + nameSize);
    entries.push({ name, content, mode: zip.readUInt32LE(at + 38) >>> 16 });
    at += 46 + nameSize + extraSize + commentSize;
  }
  return entries;
}

export const zipNames = (box, path) => readZip(box, path).map((entry) => entry.name);

/** Asserts that `FOLDER.zip` holds exactly what FOLDER does, below one top folder. */
export function assertZipMatches(box, folder) {
  const zipped = readZip(box, `${folder}.zip`).map(({ name, content }) => [name, content.toString("latin1")]);
  assert.deepEqual(Object.fromEntries(zipped), below(folder.split("/").at(-1), contents(box, folder)));
}

/** False for a process that has ended, even if nothing has collected its status yet. */
export function isRunning(id) {
  try {
    return !/\) [ZX] /.test(fs.readFileSync(`/proc/${id}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** TypeScript that appends its process id to `file`, and then waits for a minute. */
export const lingering = (file) => `
import { appendFileSync } from "node:fs";
appendFileSync(${JSON.stringify(file)}, process.pid + "\\n");
setTimeout(() => {}, 60_000);
`;

/** Waits until `count` processes have run `lingering`, and returns their ids. */
export async function lingerers(box, file, count = 1) {
  const ids = () => textOf(box, file).split("\n").slice(0, -1).map(Number);
  await eventually(() => ids().length >= count, `${count} processes in ${file}`);
  return ids();
}

export const hasEnded = (id) => eventually(() => !isRunning(id), `process ${id} to end`);

/** The manifest of one skill in a skill-kits workspace. */
const skillKitsManifest = (name) => `{
  "name": "@skills/${name}",
  "type": "module",
  "scripts": {
    "build": "skill-kits build ${name} --cwd ../../..",
    "test": "skill-kits test ${name} --cwd ../../.."
  },
  "dependencies": { "@skills/shared": "workspace:*" }
}
`;

/** A workspace laid out as skill-kits expects, with the skill `echo`, and nothing installed. */
export function skillKitsWorkspace(context) {
  const tsconfig = '{ "compilerOptions": { "target": "ES2022", "module": "ESNext", "strict": true } }\n';
  const commands = ["new", "build", "dev", "lint", "test"];
  const manifest = {
    name: "kit",
    private: true,
    type: "module",
    scripts: Object.fromEntries(commands.map((command) => [command, `skill-kits ${command}`])),
    devDependencies: { "skill-kits": "^1.0.0", tsx: "^4.0.0" },
  };
  return new Sandbox(context).write({
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "pnpm-workspace.yaml": "packages:\n  - packages/skills/*\n  - packages/shared\n",
    ".skillkitrc.json": '{ "locale": "en" }\n',
    "tsconfig.json": tsconfig,
    "packages/shared/package.json": '{ "name": "@skills/shared", "exports": { ".": "./src/index.ts" } }\n',
    "packages/shared/src/index.ts": "export const shout = (text: string) => text.toUpperCase();\n",
    ...skill(
      "echo",
      {
        "package.json": skillKitsManifest("echo"),
        "tsconfig.json": tsconfig,
        "references/guide.md": "# Guide\n",
        "assets/logo.svg": "<svg/>\n",
        "src/main.ts": `#!/usr/bin/env node
import { createRouter } from "skill-kits/runtime";
import { say } from "./commands/say.js";

const router = createRouter({ name: "echo" });
router.command({
  name: "say",
  description: "Repeat a message",
  args: { message: { type: "string", required: true, desc: "What to repeat" } },
  handler: ({ message }) => say(message),
});
await router.run(process.argv.slice(2));
`,
        "src/commands/say.ts": `import { shout } from "@skills/shared";
import { writeResult } from "skill-kits/runtime";

export const say = (message: string) => writeResult({ ok: true, said: shout(message) });
`,
        "src/commands/say.test.ts": `import assert from "node:assert/strict";
import { test } from "node:test";
import { captureOutput } from "skill-kits/testing";
import { say } from "./say.js";

test("say shouts", async () => {
  assert.deepEqual((await captureOutput(() => say("hi"))).json, { ok: true, said: "HI" });
});
`,
      },
      "packages/skills",
    ),
  });
}
