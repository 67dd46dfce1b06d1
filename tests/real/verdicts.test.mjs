// `eval triggers` and `eval gate` on the pinned coding agents, against the scripted model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { saying } from "../harness/evaluating.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { version } from "../harness/verdicts.mjs";
import { agents, withAgents } from "../peers/agents.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

for (const { engine, activate, shell } of agents) {
  test(`${engine.name} is stopped at the skill's activation, but not at a rival's`, async (context) => {
    const wanted = [shell("true"), activate("charts"), activate("tables"), { text: "", hang: true }];
    const unwanted = [activate("charts"), "Done."];
    const box = await withAgents(
      context,
      ({ text, step }) => (text.includes("query-for-tables") ? wanted : unwanted)[step],
    );
    const queries = [
      { query: "query-for-tables", should_trigger: true },
      { query: "query-for-charts", should_trigger: false },
    ];
    box.suite({ unused: saying("a") }, { engine });
    box.write({
      "charts/SKILL.md": skillText("charts"),
      "tables/evals/eval_queries.json": JSON.stringify(queries),
    });
    const flags = ["--rival", "charts", "--iteration", "1", "--json"];
    const { json } = await box.finish(["eval", "triggers", "tables", ...flags]);
    assert.deepEqual(
      json.results.map(({ triggers, rivals }) => [triggers, rivals]),
      [
        [1, { charts: 1 }],
        [0, { charts: 1 }],
      ],
    );
  });
}

test("the gate gives Claude Code each version, and finds the broken one", async (context) => {
  const box = await withAgents(context, ({ text }) => (text.includes("version-old") ? "right" : "wrong"));
  box.suite({ one: saying("Go", "right") }, { engine: agents[0].engine });
  box.write({ "tables/SKILL.md": version("new"), "old/SKILL.md": version("old") });
  const flags = ["--against", "old", "--screen", "1", "--parallelism", "2", "--max-cost", "1", "--json"];
  const { json } = await box.finish(["eval", "gate", "tables", ...flags], { status: 1 });
  assert.equal(json.cases[0].after.passes, 0);
  assert.equal(json.cases[0].before.passes, json.cases[0].before.runs);
  assert.ok(json.cost > 0);
});
