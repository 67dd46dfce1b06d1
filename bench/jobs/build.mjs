import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { program, repository } from "../../tests/harness/sandbox.mjs";
import { command } from "../command.mjs";
import { commands, generateWorkspace, revise } from "../fixtures/workspace.mjs";
import { clearHoneCache, remove } from "../scratch.mjs";
import { againstSkillKits, emptyProgram } from "../tools.mjs";

const bundleOf = (skill) => join(skill.output, "scripts/main.mjs");

function assertBuilt(skill, mark) {
  assert.ok(fs.readFileSync(bundleOf(skill), "utf8").includes(mark), `${bundleOf(skill)} lacks ${mark}`);
  const archive = fs.readFileSync(`${skill.output}.zip`);
  for (const file of ["SKILL.md", "scripts/main.mjs", "references/errors.md", "assets/template.txt"]) {
    assert.ok(archive.includes(`${skill.name}/${file}`), `${skill.output}.zip lacks ${file}`);
  }
}

function assertRuns(skill) {
  const help = execFileSync("sh", ["-c", '"$0" "$1" 2>&1', process.execPath, bundleOf(skill)]);
  for (const name of commands) assert.ok(help.includes(`${name} items`), `${skill.name} lacks ${name}`);
}

// Each scene readies a workspace for a run, and returns a text that every bundle must then hold.
function clean(skills) {
  clearHoneCache();
  for (const skill of skills) remove(dirname(skill.output));
  return "revision-0";
}
const edited = ([skill]) => revise(join(skill.folder, "src/commands/list.ts"));
const unchanged = () => "revision-0";

function builder(name, words, count, scene) {
  const { root, skills } = generateWorkspace(count);
  let mark;
  return command(name, [...words, "build"], {
    cwd: root,
    before() {
      mark = scene(skills);
    },
    check() {
      for (const skill of skills) assertBuilt(skill, mark);
      assertRuns(skills.at(-1));
    },
  });
}

function esbuildAlone(count) {
  const { root, skills } = generateWorkspace(count);
  const entries = skills.map((skill) => join(skill.folder, "src/main.ts"));
  const sdk = `--alias:skill-kits/runtime=${join(repository, "sdk/runtime/index.ts")}`;
  const options = ["--bundle", "--format=esm", "--platform=node", "--outdir=out", "--log-level=error", sdk];
  const words = [join(dirname(program), "esbuild"), ...entries, ...options];
  return command("esbuild alone", words, { cwd: root, before: () => remove(join(root, "out")) });
}

function buildJob(name, { count, scene, faster, rounds, floor = esbuildAlone }) {
  const prepare = () => ({
    ...againstSkillKits((tool, words) => builder(tool, words, count, scene)),
    floor: floor(count),
  });
  return { name, target: { faster }, rounds, prepare };
}

export const buildJobs = [
  buildJob("Build 1 skill from clean", { count: 1, scene: clean, faster: 10, rounds: 11 }),
  buildJob("Build 1 skill after an edit", { count: 1, scene: edited, faster: 10, rounds: 11 }),
  buildJob("Build 50 skills from clean", { count: 50, scene: clean, faster: 5, rounds: 5 }),
  buildJob("Build 50 unchanged skills", {
    count: 50,
    scene: unchanged,
    faster: 30,
    rounds: 5,
    floor: emptyProgram,
  }),
];
