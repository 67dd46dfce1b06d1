// Usage: node scripts/sdk-types.mjs FOLDER
// Writes FOLDER/hone-env.d.ts: the SDK's types as ambient modules, so that editors need nothing installed.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const output = process.argv[2];
const declarations = join(output, "declarations");

function ambientModule(entry) {
  const folder = join(declarations, entry);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const parts = readdirSync(folder)
    .filter((name) => name !== "index.d.ts")
    .sort()
    .map((name) =>
      read(name)
        .replace(/^(import [^;]*|export \{\});\n/gm, "")
        .replace(/^(export )?(declare )?/gm, ""),
    );
  const exported = read("index.d.ts").replace(/ from "[^"]+"/g, "");
  const body = [...parts, exported].join("").replace(/^(?=.)/gm, "    ");
  return `declare module "hone/${entry}" {\n${body}}
declare module "skill-kits/${entry}" {\n    export * from "hone/${entry}";\n}\n`;
}

rmSync(declarations, { recursive: true, force: true });
const flags = ["--project", "sdk", "--noEmit", "false", "--declaration", "--emitDeclarationOnly"];
execFileSync("node_modules/.bin/tsc", [...flags, "--outDir", declarations], { stdio: "inherit" });

const header = "// The types of hone's SDK. hone writes this file: commit it, and do not edit it.\n";
writeFileSync(join(output, "hone-env.d.ts"), header + ambientModule("runtime") + ambientModule("testing"));
