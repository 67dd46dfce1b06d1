// Times a whole process with hyperfine, since Node's own spawning costs more than the shortest jobs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { peerProgram } from "../tests/peers/programs.mjs";
import { median } from "./measure.mjs";
import { environment, scratchFile } from "./scratch.mjs";

const quoted = (word) => `'${word.replaceAll("'", "'\\''")}'`;

function runHyperfine(words, { cwd, runs }) {
  const [report, log] = [scratchFile("timing.json"), scratchFile("output.txt")];
  const options = ["--shell=none", "--style=none", "--output=inherit", "--ignore-failure", `--runs=${runs}`];
  const descriptor = fs.openSync(log, "w");
  const { status } = spawnSync(
    peerProgram("hyperfine"),
    [...options, "--export-json", report, words.map(quoted).join(" ")],
    { cwd, env: environment(), stdio: ["ignore", descriptor, descriptor] },
  );
  fs.closeSync(descriptor);
  const output = fs.readFileSync(log, "utf8");
  assert.equal(status, 0, output.slice(-2000));
  return { ...JSON.parse(fs.readFileSync(report, "utf8")).results[0], output };
}

/**
 * A contender that runs `words`. `before` sets the scene and `check` reads the output to prove that the
 * job was done; neither is timed. With `runs`, a sample is the median of that many runs in a row.
 */
export function command(name, words, { cwd, before, check, statuses = [0], runs = 1 } = {}) {
  function sample() {
    before?.();
    const { times, exit_codes: exitCodes, output } = runHyperfine(words, { cwd, runs });
    for (const code of exitCodes) {
      assert.ok(statuses.includes(code), `${words.join(" ")} exited with ${code}:\n${output.slice(-2000)}`);
    }
    check?.(output);
    return median(times) * 1000;
  }
  return { name, sample };
}
