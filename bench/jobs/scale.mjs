// Time should grow in proportion to the number of skills, and memory should stay small.
import fs from "node:fs";
import { program } from "../../tests/harness/sandbox.mjs";
import { peerProgram } from "../../tests/peers/programs.mjs";
import { findSkillFiles } from "../../tests/peers/skill-files.mjs";
import { command } from "../command.mjs";
import { generateSkills } from "../fixtures/skills.mjs";
import { assertHoneCounted, cat } from "../linters.mjs";
import { remove, scratchFile } from "../scratch.mjs";

/** `mebibytes` is the largest resident set of any run. */
function lintWithMemory(root, count) {
  const report = scratchFile("memory.txt");
  const words = [peerProgram("time"), "--quiet", "--format=%M", `--output=${report}`, program, "lint", "."];
  function check(output) {
    assertHoneCounted(output, count);
    contender.mebibytes = Math.max(contender.mebibytes, Number(fs.readFileSync(report, "utf8")) / 1024);
  }
  const contender = { ...command("hone", words, { cwd: root, statuses: [0, 1], check }), mebibytes: 0 };
  return contender;
}

function scaleJob(count) {
  function prepare() {
    const root = generateSkills(count);
    const floor = cat(root, findSkillFiles(root));
    return { hone: lintWithMemory(root, count), floor, finish: () => remove(root) };
  }
  const name = `Lint ${count.toLocaleString("en-US")} generated skills`;
  return { name, target: { mebibytes: 200 }, rounds: 3, prepare };
}

export const scaleJobs = [5000, 50_000].map(scaleJob);
