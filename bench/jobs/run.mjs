// What `hone run` adds to a model's own time.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import { program, skillText } from "../../tests/harness/sandbox.mjs";
import { call, ScriptedModel, together } from "../../tests/harness/scripted-model.mjs";
import { command } from "../command.mjs";
import { environment, newFolder, writeFiles } from "../scratch.mjs";

function publishedSkill() {
  const root = newFolder("source");
  writeFiles(root, { "tables/SKILL.md": skillText("tables"), "tables/references/formats.md": "CSV, TSV.\n" });
  const git = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const words of [["init"], ["add", "."], ["commit", "--message=A skill"]])
    execFileSync("git", [...git, ...words], { cwd: root, env: environment(), stdio: "ignore" });
  return `file://${root}`;
}

/** Runs a program to its end, and gives the time at which it was started. */
async function runToEnd([name, ...words], variables, onOutput) {
  const start = performance.now();
  const child = spawn(name, words, {
    env: { ...environment(), ...variables },
    stdio: ["ignore", "pipe", "ignore"],
  });
  child.stdout.on("data", () => onOutput?.());
  assert.equal((await once(child, "close"))[0], 0);
  return start;
}

const runWords = (source) => [program, "run", source, "--model", "openai/scripted", "--prompt", "Convert it"];

async function firstRequest() {
  let moment = 0;
  const mark = () => {
    moment = performance.now();
    return "Done.";
  };
  const model = await new ScriptedModel(mark, { record: false }).listen();
  const untilMarked = (name, words, onOutput) => ({
    name,
    sample: async () => {
      const start = await runToEnd(words, model.env, onOutput);
      return moment - start;
    },
  });
  return {
    hone: untilMarked("hone", runWords(publishedSkill())),
    peers: [untilMarked("a bare Node start", [process.execPath, "-e", "fs.writeSync(1, '.')"], mark)],
    finish: () => model.close(),
  };
}

async function sandboxedCommand() {
  const count = 50;
  const moments = [];
  const script = ({ step, toolResults }) => {
    moments[step] = performance.now();
    if (step === 0) return together(...Array(count).fill(call("run_command", { command: "/bin/true" })));
    assert.deepEqual(toolResults, Array(count).fill("(no output)"));
    return "Done.";
  };
  const model = await new ScriptedModel(script, { record: false }).listen();
  const words = runWords(publishedSkill());
  const bubblewrap = [join(dirname(program), "bwrap"), "--unshare-all", "--ro-bind", "/", "/"];
  return {
    hone: {
      name: "hone",
      sample: async () => {
        await runToEnd(words, model.env);
        return (moments[1] - moments[0]) / count;
      },
    },
    peers: [
      command("bare bubblewrap", [...bubblewrap, "--dev", "/dev", "--proc", "/proc", "/bin/true"], {
        runs: count,
      }),
    ],
    finish: () => model.close(),
  };
}

export const runJobs = [
  {
    name: "`run` a cached skill: start to first request",
    target: { faster: 4 },
    rounds: 41,
    prepare: firstRequest,
  },
  { name: "`run`: one sandboxed command", target: { within: 1.5 }, rounds: 7, prepare: sandboxedCommand },
];
