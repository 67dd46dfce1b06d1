// The corpus is other people's work: tests read it, never write in it, and run none of its scripts.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { requirePeer } from "../peers/programs.mjs";
import { findSkillFiles } from "../peers/skill-files.mjs";

const yaml = requirePeer("yaml");

assert.ok(process.env.CORPUS, "set CORPUS to a folder of clones, each named owner+name");
export const corpus = fs.realpathSync(process.env.CORPUS);

/** The clones that hold skills, each with its SKILL.md files. */
export const collections = fs
  .readdirSync(corpus, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => ({ name, folder: join(corpus, name), files: findSkillFiles(join(corpus, name)) }))
  .filter(({ files }) => files.length > 0);
assert.ok(collections.length > 0, `${corpus} holds no skills`);

export const skillFiles = collections.flatMap(({ files }) => files).sort();

/** Splits a SKILL.md without hone. `fields` is undefined if there is no frontmatter or it is not YAML. */
export function parseSkill(text) {
  const match = text.match(/^\uFEFF?---[ \t]*\r?\n(.*?)^---[ \t]*(?:\r?\n|$)/ms);
  if (match?.index !== 0) return { frontmatter: "", body: text };
  const document = yaml.parseDocument(match[1]);
  const fields = document.errors.length === 0 ? document.toJS() : undefined;
  return { frontmatter: match[1], fields, body: text.slice(match[0].length) };
}

export const readSkill = (file) => parseSkill(fs.readFileSync(file, "utf8"));

export const countLines = (body) => body.trim().split("\n").length;
