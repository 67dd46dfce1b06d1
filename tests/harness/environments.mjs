// What a suite must be able to do in a container and on OpenSandbox alike.
import assert from "node:assert/strict";
import { activate } from "./running.mjs";
import { eventually } from "./sandbox.mjs";
import { call } from "./scripted-model.mjs";
import { evaluate, inlineEngine, writeSuite } from "./trials.mjs";

/** The arm with the skill finds it, the other finds it nowhere, and neither finds the suite. */
export async function assertBenchmarks(box, environment) {
  // The stand-in for OpenSandbox holds the toolchain's Node, wherever the checkout is.
  const wanted = '-name .toolchain -prune -o \\( -name SKILL.md -o -name "*.yaml" \\) -print';
  const search = `find /workspace /tmp /home /root ${wanted} 2>/dev/null; cat ready > "$STAMP"`;
  writeSuite(box, {
    environment: {
      ...environment,
      env: { STAMP: "stamp.txt" },
      setup_steps: [{ run: "echo set up > ready" }],
    },
    engine: inlineEngine(search),
    benchmark: { enabled: true },
    judge: { type: "script", script_path: "evals/judge.sh" },
    cases: { one: { expect: { file_contains: [{ path: "stamp.txt", content: "set up" }] } } },
  });
  const { trials } = await evaluate(box.write({ "tables/evals/judge.sh": "#!/bin/sh\ntest -f SKILL.md\n" }));
  assert.deepEqual(
    trials.map(({ configuration, status, response, changed }) => [configuration, status, response, changed]),
    [
      ["with_skill", "PASS", "/workspace/SKILL.md", ["stamp.txt"]],
      ["without_skill", "FAIL", "", ["stamp.txt"]],
    ],
  );
}

/** The built-in engine reads the skill there, and talks to a mock that is hone itself, run inside. */
export async function assertRunsBuiltinEngine(box, environment) {
  box.model.script = [activate(), call("mcp__shop__price", { item: "tea" }), "Done."];
  writeSuite(box, {
    environment,
    engine: { name: "hone", model: { provider: "ollama", name: "scripted" } },
    mcp: { servers: [{ name: "shop", mode: "mocked", config_ref: "evals/shop.yaml" }] },
  });
  box.write({ "tables/evals/shop.yaml": 'tool_responses:\n  price: "{{params.item}} costs 7"\n' });
  const { trial } = await evaluate(box);
  assert.deepEqual([trial.hone.activated, trial.results[1].content], [["tables"], "tea costs 7"]);
}

/** Starts two trials that never end, and sends hone the signal once `isUnderWay()`. */
export async function interruptTrials(box, environment, signal, isUnderWay) {
  writeSuite(box, {
    environment,
    engine: inlineEngine("sleep 600"),
    casesFields: { parallelism: 2 },
    cases: { one: {}, two: {} },
  });
  const run = box.launch(["eval", "run", "tables"]);
  await eventually(isUnderWay, () => `the trials to start:\n${run.stderr}`);
  run.child.kill(signal);
  await run.ended;
}
