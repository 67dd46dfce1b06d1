// Fails if a folder of src/ includes from its own floor or a higher one. See docs/architecture.md.
import { readdirSync, readFileSync } from "node:fs";

const floors = [
  ["support"],
  ["skill", "sandbox", "model", "mcp", "script"],
  ["lint", "bundle"],
  ["action"],
  ["author"],
  ["install", "agent", "gateway"],
  ["eval"],
  ["improve"],
  ["cli"],
];
const floorOf = (folder) => floors.findIndex((folders) => folders.includes(folder));

for (const path of readdirSync("src", { recursive: true }).filter((name) => /\.[ch]pp$/.test(name))) {
  const own = path.split("/")[0];
  for (const [, other] of readFileSync(`src/${path}`, "utf8").matchAll(/^#include "(\w+)\//gm)) {
    if (floorOf(other) >= 0 && (other === own || floorOf(other) < floorOf(own))) continue;
    console.error(`src/${path}: ${own} may not include from ${other}`);
    process.exitCode = 1;
  }
}
