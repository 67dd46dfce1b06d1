// Installing into an empty project, and listing what was installed.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { program } from "../../tests/harness/sandbox.mjs";
import { peerModule, peerProgram } from "../../tests/peers/programs.mjs";
import { command } from "../command.mjs";
import { generateSkills } from "../fixtures/skills.mjs";
import { clearHoneCache, environment, lazily, newFolder, remove } from "../scratch.mjs";

const [few, many] = [18, 850];
const choices = ["--yes", "--agent", "codex", "claude-code"];
const skills = () => [process.execPath, peerModule("skills/bin/cli.mjs")];

const run = ([name, ...words], cwd) =>
  execFileSync(name, words, { cwd, env: environment(), stdio: "ignore" });

const repository = lazily(() => {
  const root = generateSkills(many);
  const git = ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const words of [["init"], ["add", "."], ["commit", "--message=Skills"], ["gc"]])
    run([...git, ...words], root);
  return `file://${root}`;
});

/** Each run starts in an empty project. */
function installer(name, words, count, prepare) {
  const cwd = newFolder("project");
  function before() {
    for (const entry of fs.readdirSync(cwd)) remove(join(cwd, entry));
    prepare?.();
  }
  const check = () => assert.equal(fs.readdirSync(join(cwd, ".claude/skills")).length, count);
  return command(name, words, { cwd, before, check });
}

function fromFolder(root = generateSkills(few), count = few) {
  const agent = ["--agent", "claude-code"];
  const gh = [peerProgram("gh"), "skill", "install", root, "--from-local", "--all", ...agent];
  return {
    hone: installer("hone", [program, "add", root, "--yes", ...agent], count, clearHoneCache),
    peers: [installer("`gh skill install`", gh, count)],
  };
}

function fromRepository(prepare) {
  const words = ["add", repository(), ...choices];
  return {
    hone: installer("hone", [program, ...words], many, prepare),
    peers: [installer("skills", [...skills(), ...words], many)],
  };
}

function listing() {
  function lister(name, start) {
    const cwd = newFolder("project");
    run([...start, "add", repository(), ...choices], cwd);
    const check = (output) => assert.ok(output.split(".agents/skills/").length > many);
    return command(name, [...start, "list"], { cwd, check });
  }
  return { hone: lister("hone", [program]), peers: [lister("skills", skills())] };
}

// These hold fonts and schemas, 12 MB in all, which the audit has to read.
const realSkillsJob = {
  name: "Install anthropics/skills from a folder",
  target: { faster: 2 },
  rounds: 9,
  prepare() {
    const root = newFolder("real");
    fs.cpSync(join(process.env.CORPUS, "anthropics+skills/skills"), join(root, "skills"), {
      recursive: true,
    });
    return fromFolder(root, fs.readdirSync(join(root, "skills")).length);
  },
};

export const installJobs = [
  {
    name: `Install ${few} generated skills from a folder`,
    target: { faster: 2 },
    rounds: 9,
    prepare: () => fromFolder(),
  },
  ...(process.env.CORPUS ? [realSkillsJob] : []),
  {
    name: `Install ${many} skills from git, cold`,
    target: { faster: 5 },
    rounds: 3,
    prepare: () => fromRepository(clearHoneCache),
  },
  {
    name: `Install ${many} skills from git, cached`,
    target: { faster: 20 },
    rounds: 3,
    prepare: () => fromRepository(),
  },
  { name: `List ${many} installed skills`, target: { faster: 25 }, rounds: 7, prepare: listing },
];
