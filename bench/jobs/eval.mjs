// What an evaluation costs beside its agent, which here is a shell that answers at once.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { program, repository, skillText } from "../../tests/harness/sandbox.mjs";
import { peerProgram } from "../../tests/peers/programs.mjs";
import { command } from "../command.mjs";
import { newFolder, remove, scratchFile, writeFiles } from "../scratch.mjs";

const parallelism = 4;
const agent = ["sh", "-c", "echo Done"];
const agentLine = `sh -c "echo Done"`;
const prompts = (count) => Array.from({ length: count }, (_, index) => `Convert table ${index}.`);
const peer = (path) => [process.execPath, join(repository, ".toolchain/bench-peers/node_modules", path)];

/** Each tool gets the same skill, and the cases in its own format. YAML takes JSON. */
function folderWith(documents) {
  const top = newFolder("eval");
  const files = Object.entries(documents).map(([path, value]) => [path, JSON.stringify(value)]);
  writeFiles(join(top, "tables"), { "SKILL.md": skillText("tables"), ...Object.fromEntries(files) });
  return join(top, "tables");
}

function hone(count) {
  const cases = prompts(count).map((prompt, index) => [
    `evals/cases/${index}.yaml`,
    { input: { prompt }, judge: { type: "rule_based", success: [{ output_contains: { all: ["Done"] } }] } },
  ]);
  const custom = {
    transport: "local",
    response_format: "text",
    local: { command: agent[0], args: agent.slice(1) },
  };
  const suite = {
    schema_version: "v1alpha1",
    environment: { type: "none" },
    engine: { name: "instant", custom },
    cases: { files: cases.map(([path]) => path), parallelism },
  };
  const cwd = folderWith({ "evals/eval.yaml": suite, ...Object.fromEntries(cases) });
  const check = (output) => assert.ok(output.includes(`${count} of ${count} passed`), output.slice(-500));
  return ["hone", [program, "eval", "run"], { cwd, check, before: () => remove(`${cwd}-workspace`) }];
}

function promptfoo(count) {
  const tests = prompts(count).map((request) => ({
    vars: { request },
    assert: [{ type: "contains", value: "Done" }],
  }));
  const cwd = folderWith({
    "promptfooconfig.json": { prompts: ["{{request}}"], providers: [`exec: ${agentLine}`], tests },
  });
  const quiet = ["env", "PROMPTFOO_DISABLE_TELEMETRY=1", "PROMPTFOO_DISABLE_UPDATE=1"];
  const flags = ["--no-cache", "--no-table", "--no-progress-bar", "--max-concurrency", String(parallelism)];
  const check = (output) => assert.match(output, new RegExp(`${count} passed`));
  return [
    "promptfoo",
    [...quiet, ...peer("promptfoo/dist/src/entrypoint.js"), "eval", ...flags],
    { cwd, check },
  ];
}

/** It runs only the trials of one task at once, so it is also given its best: one task, many times. */
function skillgrade(name, count, trials) {
  const graders = [{ type: "deterministic", run: `echo '{"score":1}'` }];
  const tasks = prompts(count).map((instruction, index) => ({ name: `task-${index}`, instruction, graders }));
  const defaults = { agent: "command", command: agentLine, provider: "local", trials };
  const cwd = folderWith({ "eval.yaml": { version: "1", defaults, tasks } });
  const words = [
    ...peer("skillgrade/bin/skillgrade.js"),
    `--parallel=${parallelism}`,
    `--output=${cwd}-results`,
  ];
  const check = (output) =>
    assert.equal(output.match(/Pass Rate.* 100\.0%/g)?.length, count, output.slice(-500));
  return [name, words, { cwd, check, before: () => remove(`${cwd}-results`) }];
}

const timed = (tool) => command(...tool);

/** Its samples are the largest resident set, in MiB. */
function weighed([name, words, options]) {
  const report = scratchFile("memory.txt");
  const { sample } = command(
    name,
    [peerProgram("time"), "--format=%M", `--output=${report}`, ...words],
    options,
  );
  return { name, sample: () => sample() && Number(fs.readFileSync(report, "utf8")) / 1024 };
}

function perTrial(count) {
  const { sample } = timed(hone(count));
  return { name: `hone on ${count} cases`, sample: () => sample() / count };
}

const sideBySide = (contender) => ({
  hone: contender(hone(200)),
  peers: [
    promptfoo(200),
    skillgrade("skillgrade", 200, 1),
    skillgrade("skillgrade, one case 200 times", 1, 200),
  ].map(contender),
});

function shellLoop() {
  const loop = `seq 200 | xargs -P ${parallelism} -n 1 ${agentLine}`;
  return command("a shell loop", ["sh", "-c", loop]);
}

export const evalJobs = [
  {
    name: "Evaluate 200 cases",
    target: { faster: 4 },
    rounds: 3,
    prepare: () => ({ ...sideBySide(timed), floor: shellLoop() }),
  },
  {
    name: "Evaluate 200 cases: memory",
    target: { faster: 4 },
    words: ["less", "more"],
    shown: (mebibytes) => `${mebibytes.toFixed(0)} MiB`,
    rounds: 1,
    prepare: () => sideBySide(weighed),
  },
  {
    name: "Evaluate 10,000 cases: each trial",
    target: { within: 1 },
    rounds: 1,
    prepare: () => ({ hone: perTrial(10_000), peers: [perTrial(200)] }),
  },
];
