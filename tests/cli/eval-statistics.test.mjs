import assert from "node:assert/strict";
import { test } from "node:test";
import { caseText, evaluated, outage } from "../harness/verdicts.mjs";

const near = (actual, expected) =>
  assert.ok(Math.abs(actual - expected) < 1e-9, `${actual} is not ${expected}`);

test("repeats are pooled by case, without their errors", async (context) => {
  const outcomes = {
    sure: [true, true, true, true],
    flaky: [true, false, true, false],
    blip: [outage, true, true, true],
  };
  const project = await evaluated(context, Object.keys(outcomes), ({ id, run }) => outcomes[id][run]);
  const { stdout } = await project.runInto("out", "--iteration", "4");
  const [arm] = project.readJson("out/pooled-1-4/result.json").statistics.arms;
  assert.deepEqual(
    arm.cases.map(({ passes, runs, errors }) => [passes, runs, errors]),
    [
      [4, 4, 0],
      [2, 4, 0],
      [3, 3, 1],
    ],
  );
  assert.deepEqual([arm.flaky, arm.k], [["flaky"], 3]);
  near(arm.cases[0].pass_rate.low, 0.025 ** (1 / 4));
  near(arm.pass_rate.value, 2.5 / 3);
  near(arm.pass_at_k, 1);
  near(arm.pass_all_k, 2 / 3);
  assert.match(
    stdout,
    /pass rate: 83% \(18% to 99%\) over 3 cases; pass@3 100%, pass\^3 67%\n {2}flaky: flaky \(2 of 4\)/,
  );
  assert.match(project.read("out/pooled-1-4/report.md"), /- flaky: flaky \(2 of 4\)/);
});

test("the lift stands beside its cost, and repeats of one case do not make it certain", async (context) => {
  const answer = ({ version }) => (version ? { text: "right", usage: { input: 600 } } : false);
  const lone = await evaluated(context, ["a"], answer);
  assert.match(
    (await lone.runInto("out", "--baseline", "--iteration", "10")).stdout,
    /lift: \+100 points \(-100 to \+100\), which could be chance/,
  );

  const project = await evaluated(context, [..."abcdefgh"], answer);
  const { stdout, status } = await project.runInto("out", "--baseline");
  assert.equal(status, 0);
  assert.match(
    stdout,
    /lift: \+100 points \(\+35 to \+100\), for \+500 tokens, [+-]\d+\.\d s a run\n +-100 ·{20}│·{6}━{13}● \+100\n/,
  );
  assert.match(project.read("out/iteration-1/report.md"), /lift: \+100 points[\s\S]*━● \+100/);
  const { lift } = project.readJson("out/iteration-1/result.json").statistics;
  assert.deepEqual(
    [lift.cases_paired, lift.tokens, lift.dollars],
    [8, { with_skill: 610, without_skill: 110 }, null],
  );
});

test("checks that pass as well without the skill are marked", async (context) => {
  const project = await evaluated(context, ["a"], ({ version, run }) =>
    version ? "one two three" : ["one two", "one"][run],
  );
  const success = ["one", "two", "three"].map((word) => ({ output_contains: { all: [word] } }));
  project.write({ "tables/evals/cases/a.yaml": caseText("a", { judge: { type: "rule_based", success } }) });
  const { stdout } = await project.runInto("out", "--baseline", "--iteration", "2");
  const idle = project.readJson("out/pooled-1-2/result.json").statistics.idle_checks;
  assert.equal(idle.length, 1);
  assert.match(idle[0].text, /one/);
  assert.match(stdout, /passed as well without the skill: .*one.* \(a\)\n/);
});

test("a single run with no baseline shows no statistics", async (context) => {
  const project = await evaluated(context, ["a"]);
  assert.doesNotMatch((await project.runInto("out")).stdout, /pass rate/);
});

test("validate warns of an answer that the prompt gives away, and of nothing else", async (context) => {
  const rule = (matcher) => ({ judge: { type: "rule_based", success: [matcher] } });
  const turns = (...contents) => ({
    input: { turns: contents.map((content) => ({ role: "user", content })) },
  });
  const cases = {
    gate: "input:\n  prompt: Is the capital\n    of France PARIS?\nexpect:\n  must_contain: [Paris]\n",
    rule: caseText("Say 42.", rule({ output_contains: { any: ["42", "forty-two"] } })),
    pattern: caseText("Is it Oslo?", rule({ output_matches: { all: ["(?i)\\boslo\\b"] } })),
    chinese: caseText("首都是北京吗", { expect: { must_contain: ["北京"] } }),
    part: caseText("What is 2+2 in 2024?", { expect: { must_contain: ["4"] } }),
    form: caseText("Add 1 and 2", rule({ output_matches: { all: ["\\d+"] } })),
    banned: caseText("Do not say sorry", { expect: { must_not_contain: ["sorry"] } }),
    recall: caseText("", { ...turns("I am Ada.", "Who am I?"), expect: { must_contain: ["Ada"] } }),
  };
  const project = await evaluated(context, Object.keys(cases));
  for (const [id, text] of Object.entries(cases)) project.write({ [`tables/evals/cases/${id}.yaml`]: text });
  const { findings } = project.hone(["eval", "validate", "tables", "--json"], { status: 0 }).json.checked[0];
  assert.deepEqual(
    findings.map(({ message }) =>
      /^the prompt of `(.*)` gives away what is expected: `(.*)`$/.exec(message).slice(1),
    ),
    [
      ["gate", "Paris"],
      ["rule", "42"],
      ["pattern", "oslo"],
      ["chinese", "北京"],
    ],
  );
  assert.deepEqual([findings[0].level, findings[0].line], ["warn", 5]);
});
