import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluator, saying, shellEngine } from "../harness/evaluating.mjs";
import { activate, shell } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { outage, withCases } from "../harness/verdicts.mjs";

const queriesText = (wanted, unwanted) =>
  JSON.stringify([
    ...wanted.map((query) => ({ query, should_trigger: true })),
    ...unwanted.map((query) => ({ query, should_trigger: false })),
  ]);

/** `scripts` has the model's steps for each query. The skill has no suite. */
async function withQueries(context, wanted, unwanted, scripts) {
  const project = await evaluator(context, ({ prompt, step }) => scripts[prompt][step]);
  project.triggers = (status, ...flags) =>
    project.finish(
      ["eval", "triggers", "tables", "--engine", "hone", "--model", "openai/scripted", ...flags],
      { status },
    );
  project.asked = (query) => project.model.requests.filter(({ prompt }) => prompt === query);
  return project.write({ "tables/evals/eval_queries.json": queriesText(wanted, unwanted) });
}

const inTurn = (...steps) => {
  let next = 0;
  return () => steps[next++ % steps.length];
};

test("it reports each query, precision and recall, in skill-creator's fields", async (context) => {
  const project = await withQueries(context, ["always", "seldom"], ["never", "stray"], {
    always: [activate()],
    seldom: [inTurn(activate(), "No.", "No.")],
    never: ["No."],
    stray: [inTurn(activate(), "No.", "No.")],
  });
  const { stdout } = await project.triggers(1);
  assert.match(stdout, /^✔ 3\/3 always.*\n✖ 1\/3 seldom.*\n✔ 0\/3 never.*\n✔ 1\/3 stray/);
  assert.match(stdout, /1 of 4 queries failed[\s\S]*precision 80% .*, recall 67% /);
  const saved = JSON.parse(project.read("tables-workspace/triggers-1/triggers.json"));
  assert.equal(saved.skill_name, "tables");
  assert.match(saved.description, /^Converts tables/);
  assert.deepEqual(saved.results[1], {
    query: "seldom",
    should_trigger: true,
    trigger_rate: 1 / 3,
    triggers: 1,
    runs: 3,
    pass: false,
    case_id: "query-2",
    missing: 0,
    rivals: {},
  });
  assert.deepEqual([saved.summary.total, saved.summary.passed, saved.summary.failed], [4, 3, 1]);

  const { json } = await project.triggers(1, "--threshold", "0.3", "--json");
  assert.deepEqual(
    json.results.map(({ pass }) => pass),
    [true, true, true, false],
  );
});

test("a run ends at the skill's activation, not at another call or a rival's, and not never", async (context) => {
  const project = await withQueries(context, ["late"], ["rival", "busy"], {
    late: [shell("true"), activate("charts"), activate(), "Never asked for."],
    rival: [activate("charts"), "Done."],
    busy: Array.from({ length: 40 }, (_, step) => shell(`echo ${step}`)),
  });
  project.write({
    "rivals/charts/SKILL.md": skillText("charts"),
    "rivals/tables/SKILL.md": skillText("tables", { description: "A stale copy." }),
  });
  const { json } = await project.triggers(0, "--rival", "rivals", "--iteration", "1", "--json");
  assert.deepEqual(json.rivals, ["charts"]);
  assert.deepEqual(
    json.results.map(({ triggers, rivals }) => [triggers, rivals]),
    [
      [1, { charts: 1 }],
      [0, { charts: 1 }],
      [0, {}],
    ],
  );
  assert.equal(project.asked("late").length, 3);
  assert.ok(project.asked("busy").length <= 12);
  assert.doesNotMatch(project.sent.text, /stale/);
});

test("parallel runs do not disturb each other, and cannot read the queries", async (context) => {
  const look = shell("grep -rl should_trigger . ; echo looked");
  const project = await withQueries(context, ["go"], [], { go: [look, activate()] });
  project.write({ "tables/my queries.json": `\uFEFF${queriesText(["go", "go"], [])}\r\n` });
  const { json } = await project.triggers(
    0,
    "--queries",
    "tables/my queries.json",
    "--iteration",
    "8",
    "--parallelism",
    "8",
    "--json",
  );
  assert.deepEqual(
    json.results.map(({ triggers }) => triggers),
    [8],
  );
  assert.doesNotMatch(project.model.requests.flatMap(({ toolResults }) => toolResults).join(), /queries/);
});

test("the engine is the suite's, and the skill is found from inside it", async (context) => {
  const project = await withQueries(context, ["go"], [], { go: [activate()] });
  withCases(project, ["unused"]);
  project.root = project.path("tables/evals");
  assert.match((await project.finish(["eval", "triggers"])).stdout, /1 of 1 query passed/);
});

test("a custom engine gets the rivals beside the skill's target, which it must have", async (context) => {
  const project = await withQueries(context, ["go"], [], {});
  const transcript = [{ role: "activation", skill: "tables" }];
  const suite = {
    engine: shellEngine({ response_format: "session_result" }),
    agent: `test -f skills/charts/SKILL.md && echo '${JSON.stringify({ exit_code: 0, transcript })}'`,
  };
  const words = ["eval", "triggers", "tables", "--rival", "charts"];
  project.write({ "charts/SKILL.md": skillText("charts") }).suite({ a: saying("a") }, suite);
  assert.match((await project.finish(words, { status: 2 })).stderr, /no folder for rival skills/);
  project.suite(
    { a: saying("a") },
    { ...suite, skills: [{ source: "local_path", path: ".", target: "skills/tables" }] },
  );
  assert.match((await project.finish(words)).stdout, /✔ 3\/3 go/);
});

test("errors count for nothing, and leave open only the queries that they could change", async (context) => {
  const project = await withQueries(context, ["blip"], ["out"], {
    blip: [inTurn(activate(), outage, activate())],
    out: [outage],
  });
  const { json } = await project.triggers(2, "--json");
  assert.deepEqual(
    json.results.map(({ pass, runs, missing }) => [pass, runs, missing]),
    [
      [true, 2, 1],
      [null, 0, 3],
    ],
  );
  assert.equal(json.verdict, "undecided");
  assert.match(
    (await project.triggers(2, "--max-tokens", "1")).stdout,
    /could not be judged: .*--max-tokens/,
  );
});

test("bad queries and flags are refused before any run", async (context) => {
  const project = await evaluator(context);
  const refusal = async (...flags) =>
    (await project.finish(["eval", "triggers", "tables", "--engine", "hone", ...flags], { status: 2 }))
      .stderr;
  assert.match(await refusal(), /there is no tables\/evals\/eval_queries.json[\s\S]*--queries/);
  for (const [content, cause] of [
    ["[{", /invalid JSON/],
    ["[]", /no list of queries/],
    ['[{"query": " ", "should_trigger": true}]', /entry 1 has no `query`/],
    ['[{"query": "a", "should_trigger": "false"}]', /`should_trigger` of entry 1 is not true or false/],
    [queriesText(["a"], ["a"]), /`a` both should and should not trigger/],
  ]) {
    project.write({ "tables/evals/triggers.json": content });
    assert.match(await refusal(), cause);
  }
  project.write({ "tables/evals/triggers.json": queriesText(["a"], []) });
  assert.match(await refusal("--threshold", "50%"), /`--threshold` does not take/);
  assert.match(await refusal("--rival", "nowhere"), /nowhere/);
  assert.deepEqual(project.model.visits, []);
});
