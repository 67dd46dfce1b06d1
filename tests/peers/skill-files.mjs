import fs from "node:fs";
import { dirname, join } from "node:path";

/** Every SKILL.md below `folder` that is a regular file, found without hone. */
export function findSkillFiles(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return entry.name === ".git" ? [] : findSkillFiles(path);
    return entry.isFile() && entry.name === "SKILL.md" ? [path] : [];
  });
}

/** Leaves out the skills that lie inside another, which `audit` reads as files of that one. */
export function outermost(files) {
  const folders = new Set(files.map((file) => dirname(file)));
  const isInsideSkill = (path) =>
    path !== dirname(path) && (folders.has(dirname(path)) || isInsideSkill(dirname(path)));
  return files.filter((file) => !isInsideSkill(dirname(file)));
}
