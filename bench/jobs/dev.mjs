// The time from saving a file until an agent can read the change in the synced copy.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Prose } from "../fixtures/prose.mjs";
import { generateWorkspace, revise } from "../fixtures/workspace.mjs";
import { environment, newFolder } from "../scratch.mjs";
import { againstSkillKits } from "../tools.mjs";

const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

function holds(path, mark) {
  try {
    return fs.readFileSync(path).includes(mark);
  } catch (error) {
    if (error.code === "ENOENT") return false;
    throw error;
  }
}

/** Timers are too coarse for this, and spinning would take a core from the tool. */
function waitUntilSynced(path, mark) {
  const deadline = performance.now() + 20_000;
  while (!holds(path, mark)) {
    assert.ok(performance.now() < deadline, `${mark} never reached ${path}`);
    Atomics.wait(neverSignalled, 0, 0, 0.25);
  }
}

function watcher(name, [executable, ...words], { source, synced }) {
  const { root, skills } = generateWorkspace(1);
  const [skill, out] = [skills[0], newFolder("synced")];
  const target = join(out, skill.name, synced);
  const options = { cwd: root, env: environment(), stdio: "ignore" };
  const child = spawn(executable, [...words, "dev", skill.name, "--out", out], options);
  const exited = once(child, "exit");
  const pauses = new Prose(20_270_103);
  let mark = "revision-0";
  async function sample() {
    waitUntilSynced(target, mark);
    // The pause varies, so that edits fall at every point of a polling watcher's cycle.
    await sleep(pauses.between(150, 250));
    mark = revise(join(skill.folder, source));
    const saved = performance.now();
    waitUntilSynced(target, mark);
    return performance.now() - saved;
  }
  function stop() {
    child.kill("SIGINT");
    return exited;
  }
  return { name, sample, stop };
}

function devJob(name, files) {
  function prepare() {
    const { hone, peers } = againstSkillKits((tool, words) => watcher(tool, words, files));
    return { hone, peers, finish: () => Promise.all([hone, ...peers].map((tool) => tool.stop?.())) };
  }
  return { name, target: { faster: 3 }, rounds: 15, prepare };
}

export const devJobs = [
  devJob("`dev`: TypeScript edit to synced", { source: "src/commands/list.ts", synced: "scripts/main.mjs" }),
  devJob("`dev`: SKILL.md edit to synced", { source: "SKILL.md", synced: "SKILL.md" }),
];
