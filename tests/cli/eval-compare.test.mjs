import assert from "node:assert/strict";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { caseText, evaluated, outage, version } from "../harness/verdicts.mjs";

const ids = ["csv", "tsv"];

function compare(project, status, before = "before", after = "after") {
  const words = ["eval", "compare", before, after, "--fail-on-regression"];
  const { stdout, stderr } = project.hone(words, { status });
  const { json } = project.hone([...words, "--format", "json"], { status });
  return { stdout, stderr, json, caseNamed: (id) => json.cases.find(({ caseID }) => caseID === id) };
}

/** Runs the suite on the old version, then on the new one. */
async function twoRuns(context, answer, ...flags) {
  const project = await evaluated(context, ids, answer);
  await project.write({ "tables/SKILL.md": version("old") }).runInto("before", ...flags);
  await project.write({ "tables/SKILL.md": version("new") }).runInto("after", ...flags);
  return project;
}

const failsNew = (runs) => (run) => run.id === "csv" || run.version === "old" || !runs(run.run);

/** A row as skilled writes it. `checks` are the outcomes of its assertions. */
function row(id, status, checks = [status === "PASS"], more = {}) {
  const passed = checks.filter(Boolean).length;
  const grading = {
    status,
    assertion_results: checks.map((held, index) => ({ text: `check ${index}`, passed: held, evidence: "" })),
    summary: {
      passed,
      failed: checks.length - passed,
      total: checks.length,
      pass_rate: passed / checks.length,
    },
    scoring_version: "skilled/2",
    rubric_id: more.rubric ?? "one",
  };
  const isGraded = status === "PASS" || status === "FAIL";
  return {
    case_id: id,
    status,
    configuration: "with_skill",
    prompt: id,
    grading: isGraded ? grading : null,
    ...more,
  };
}

const skilledText = (rows, more) =>
  JSON.stringify({
    skill_name: "tables",
    schema_version: "v1alpha1",
    engine_name: "codex",
    model_name: "m1",
    case_results: rows,
    ...more,
  });

const skilled = (context, before, after, more) =>
  new Sandbox(context).write({
    "before/result.json": skilledText(before),
    "after/report.json": skilledText(after, more),
  });

test("with one run a side, a pass that fails is an unconfirmed regression", async (context) => {
  const project = await twoRuns(
    context,
    failsNew(() => true),
  );
  const { stdout, stderr, json } = compare(project, 1);
  assert.match(stdout, /^ {2}differs: skill\n✖ tsv {2}PASS → FAIL\n/);
  assert.match(stdout, /1 case did worse \(unconfirmed\)\n.*hone eval gate/);
  assert.equal(stderr, "");
  assert.deepEqual([json.hasRegressions, json.tested, json.summary.regressions], [true, false, 1]);
  project.hone(["eval", "compare", "before", "after"], { status: 0 });
  assert.equal(compare(project, 0, "after", "before").json.summary.improvements, 1);
});

test("with repeats, a collapse is confirmed by a test", async (context) => {
  const project = await twoRuns(
    context,
    failsNew(() => true),
    "--iteration",
    "4",
  );
  const { stdout, caseNamed } = compare(project, 1);
  assert.match(stdout, /✖ tsv {2}4\/4 → 0\/4, p = 0.014\n/);
  assert.doesNotMatch(stdout, /unconfirmed/);
  assert.ok(Math.abs(caseNamed("tsv").pValue - 1 / 70) < 1e-12);

  const single = compare(project, 1, "before/iteration-1/result.json", "after/iteration-2");
  assert.match(single.stderr, /iteration-2\/result.json is one of 4 repeats, so all are compared/);
  assert.equal(single.json.tested, true);
  assert.equal(compare(project, 0, "after/iteration-1", "after/iteration-2").json.tested, false);
});

test("a drop is exit 2 when the repeats are too few, and noise when they are enough", async (context) => {
  const once = failsNew((run) => run === 0);
  assert.match(
    compare(await twoRuns(context, once, "--iteration", "3"), 2).stdout,
    /\? tsv {2}3\/3 → 2\/3.*\n.*too few/,
  );
  assert.match(compare(await twoRuns(context, once, "--iteration", "6"), 0).stdout, /no regression found/);
});

test("an error or an unfinished run is no regression and no pass", async (context) => {
  const project = await twoRuns(context, (run) => failsNew(() => true)(run) || outage);
  const { stdout, json } = compare(project, 2);
  assert.match(stdout, /\? tsv {2}PASS → ERROR\n.*ended in an error after:.*the model is out/);
  assert.equal(json.hasRegressions, false);
  compare(project, 2, "after", "before");

  await project.runInto("cut", "--max-tokens", "1");
  const cut = compare(project, 2, "before", "cut");
  assert.match(cut.stdout, /1 planned trial never ran after/);
  assert.equal(cut.json.summary.removed, 0);
});

test("the arm without the skill has no say", async (context) => {
  const project = await twoRuns(
    context,
    ({ id, version, run }) => version !== undefined || run === 0 || (id === "csv" && outage),
    "--baseline",
  );
  assert.match(compare(project, 0).stdout, / {2}tsv \(without skill\) {2}PASS → FAIL/);
});

test("it says what differed, and refuses what was graded differently until that is regraded", async (context) => {
  const project = await evaluated(context, ids);
  await project.runInto("before");
  project.write({ "tables/evals/cases/tsv.yaml": caseText("tsv", { expect: { must_contain: ["righ"] } }) });
  await project.runInto("after", "--model", "openai/other");
  const { stdout, json } = compare(project, 2);
  assert.deepEqual(
    json.differences.map(({ part, cases }) => [part, cases]),
    [
      ["judge", ["tsv"]],
      ["model", []],
    ],
  );
  assert.match(stdout, /differs: judge, in tsv\n {2}differs: model, openai\/scripted.* → openai\/other/);
  assert.match(stdout, /its checks or its judge changed[\s\S]*regrade/);
  await project.finish(["eval", "regrade", "tables", "--output-dir", "before"]);
  compare(project, 0);
});

test("it notices when the same name came to mean another model", async (context) => {
  const project = await evaluated(context, ids);
  await project.runInto("before");
  const text = project.read("before/iteration-1/result.json");
  project.write({
    "after/result.json": text.replaceAll('"observed_model":"scripted"', '"observed_model":"later"'),
  });
  assert.match(compare(project, 0).stdout, /differs: observed model, scripted → later/);
});

test("a reused trial is one sample, and a newer run is pointed out", async (context) => {
  const project = await evaluated(context, ids, ({ run }) => run < 4);
  await project.runInto("runs", "--iteration", "4");
  await project.runInto("runs", "--iteration", "8", "--reuse");
  const { stdout, caseNamed } = compare(project, 1, "runs/pooled-1-4", "runs");
  assert.match(stdout, /the same 4 runs, counted once/);
  assert.ok(Math.abs(caseNamed("csv").pValue - 1 / 70) < 1e-12);
  assert.match(compare(project, 0, "runs/pooled-1-4", "runs/pooled-1-4").stderr, /newer run .*iteration-12/);
});

test("skilled's reports give skilled's document, with a warning for their lack of fingerprints", (context) => {
  const project = skilled(
    context,
    [
      row("same", "PASS"),
      row("score", "PASS", [true, true, true, true]),
      row("better", "FAIL"),
      row("gone", "FAIL"),
    ],
    [
      row("same", "PASS"),
      row("score", "PASS", [true, true, true, false]),
      row("better", "PASS"),
      row("fresh", "FAIL"),
    ],
    { model_name: "m2" },
  );
  const { stdout, stderr, json, caseNamed } = compare(project, 1);
  assert.equal(json.schemaVersion, 1);
  assert.deepEqual(json.summary, {
    before: 4,
    after: 4,
    matched: 3,
    added: 1,
    removed: 1,
    changed: 2,
    unchanged: 1,
    statusChanges: 1,
    regressions: 1,
    improvements: 1,
    undecided: 0,
    comparableScores: 3,
  });
  assert.deepEqual(caseNamed("score").score, { before: 1, after: 0.75, delta: -0.25 });
  assert.deepEqual([caseNamed("gone").change, caseNamed("gone").afterStatus], ["removed", null]);
  assert.match(stdout, /differs: model, m1 → m2/);
  assert.match(stdout, /gone {2}removed, was FAIL/);
  assert.equal(stderr.match(/has no fingerprints/g).length, 2);
});

test("scores are not compared across rubrics, prompts or skills", (context) => {
  const before = [row("a", "PASS", [true, true])];
  for (const [changes, more, reason] of [
    [{ rubric: "two" }, {}, /graded differently/],
    [{ prompt: "other" }, {}, /the prompt changed/],
    [{}, { skill_name: "charts" }, /the skills or schemas differ/],
  ]) {
    const { stdout, caseNamed } = compare(
      skilled(context, before, [row("a", "PASS", [true, false], changes)], more),
      0,
    );
    assert.match(stdout, reason);
    assert.equal(caseNamed("a").score, null);
  }
});

test("skilled's report can be the baseline of hone's", async (context) => {
  const project = await evaluated(context, ids, ({ id }) => id === "csv");
  await project
    .write({ "before/result.json": skilledText(ids.map((id) => row(id, "PASS"))) })
    .runInto("after");
  assert.match(compare(project, 1).stdout, /differs: engine, codex → hone[\s\S]*✖ tsv/);
});

test("a skipped case, or nothing in common, is no pass; a regression outranks an error", (context) => {
  compare(skilled(context, [row("a", "PASS")], [row("a", "SKIP")]), 2);
  assert.match(compare(skilled(context, [row("a", "PASS")], []), 2).stdout, /no case in common/);
  compare(skilled(context, [row("a", "PASS"), row("b", "PASS")], [row("a", "FAIL"), row("b", "ERROR")]), 1);
});

test("a report as an editor saves it is read, and a stranger's text stays text", (context) => {
  const project = skilled(context, [row("a\u001b[2J", "PASS")], []);
  const saved = JSON.stringify(JSON.parse(skilledText([row("a\u001b[2J", "FAIL")])), null, 2).replaceAll(
    "\n",
    "\r\n",
  );
  const { stdout } = compare(project.write({ "after/report.json": `\uFEFF${saved}` }), 1);
  assert.match(stdout, /✖ a<U\+001B>\[2J/);
});

test("what is no report is refused, with the cause", (context) => {
  const project = skilled(context, [row("a", "PASS")], []);
  for (const [content, cause] of [
    ['{"case_results": [', /invalid JSON/],
    ["[]", /no `case_results`/],
    [skilledText([{ case_id: "a", status: "fine" }]), /no `status`/],
    [skilledText([], { hone: { format: 99 } }), /newer hone/],
  ]) {
    project.write({ "bad.json": content });
    assert.match(project.hone(["eval", "compare", "before", "bad.json"], { status: 2 }).stderr, cause);
  }
  assert.equal(
    project.hone(["eval", "compare", "before", "none", "--format", "json"], { status: 2 }).json.code,
    "NOT_FOUND",
  );
  project.hone(["eval", "compare", "before"], { status: 2 });
});
