// Usage: node scripts/sdk-types.mjs FOLDER
// Writes FOLDER/hone-env.d.ts: the SDK's types as ambient modules, so that editors need nothing installed.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";

const output = process.argv[2];
const declarations = join(output, "declarations");

const ambient = (name, body) => `declare module "${name}" {\n${body.replace(/^(?=.)/gm, "    ")}}\n`;
const alias = (name, target) => ambient(name, `export * from "${target}";\n`);

/** The declarations of an entry's files as one module. `files` is all those beside its index, unless given. */
function flattened(entry, files) {
  const folder = join(declarations, entry);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const parts = (files ?? readdirSync(folder).filter((name) => name !== "index.d.ts")).sort().map((name) =>
    read(name)
      .replace(/^(import [^;]*|export \{\});\n/gm, "")
      .replace(/^(export )?(declare )?/gm, ""),
  );
  return [...parts, read("index.d.ts").replace(/ from "[^"]+"/g, "")].join("");
}

/** Zod's own declarations, a module for each file that its index leads to. */
function zodModules(path = "index", seen = new Set()) {
  if (seen.has(path)) return "";
  seen.add(path);
  const imported = [];
  const body = readFileSync(`node_modules/zod/${path}.d.ts`, "utf8")
    .replace(/from "(\.[^"]+)\.js"/g, (_, relative) => {
      imported.push(posix.join(posix.dirname(path), relative));
      return `from "hone/zod/${imported.at(-1)}"`;
    })
    .replace(/^(export )?declare /gm, "$1");
  return ambient(`hone/zod/${path}`, body) + imported.map((next) => zodModules(next, seen)).join("");
}

rmSync(declarations, { recursive: true, force: true });
const flags = ["--project", "sdk", "--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
execFileSync("node_modules/.bin/tsc", [...flags, "--outDir", declarations], { stdio: "inherit" });

const actionImports = `import { z } from "hone/zod/index";
import { AuthError, SkillError, UserInputError } from "hone/runtime";\n`;
const zodNotice = `/* The modules below are Zod's.\n\n${readFileSync("node_modules/zod/LICENSE", "utf8")}*/\n`;

const parts = [
  "// The types of hone's SDK. hone writes this file: commit it, and do not edit it.\n",
  ...["runtime", "testing"].flatMap((entry) => [
    ambient(`hone/${entry}`, flattened(entry)),
    alias(`skill-kits/${entry}`, `hone/${entry}`),
  ]),
  ambient("hone/sdk", actionImports + flattened("actions", ["context.d.ts", "definition.d.ts", "page.d.ts"])),
  alias("@harro/skill-sdk", "hone/sdk"),
  readFileSync("sdk/markdown.d.ts", "utf8"),
  zodNotice + zodModules(),
];
writeFileSync(join(output, "hone-env.d.ts"), parts.join(""));
