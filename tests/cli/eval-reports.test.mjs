// The files of a run, in skilled's layout, and the formats other than HTML.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import { test } from "node:test";
import { asking, evaluator, honeEngine, obedient, rules, saying } from "../harness/evaluating.mjs";

const lacking = (object, names) => names.split(" ").filter((name) => !(name in object));

test("a run has skilled's files and fields", async (context) => {
  const box = await evaluator(context);
  const subject = { ...saying("Go", "Done"), title: "First", ...rules([{ exit_code: 0 }]) };
  box.suite(
    { a: subject },
    { engine: honeEngine, benchmark: { enabled: true }, report: { formats: ["json", "junit"] } },
  );
  await box.evaluate();
  const ofTrial = (arm) =>
    ["grading.json", "outputs/response.md", "trial.json"].map((name) => `a/${arm}/${name}`);
  assert.deepEqual(
    box.list(box.folder()).filter((path) => !path.startsWith(".")),
    [
      "a/eval_metadata.json",
      ...ofTrial("with_skill"),
      ...ofTrial("without_skill"),
      "benchmark.json",
      "benchmark.md",
      "report.json",
      "report.xml",
      "result.json",
      "run.json",
    ],
  );
  const result = box.report();
  assert.deepEqual(box.report("report.json"), result);
  assert.deepEqual(
    lacking(
      result,
      "model_name requested_configuration applied_configuration observed_configuration start_time end_time",
    ),
    [],
  );
  assert.deepEqual(
    [
      result.skill_name,
      result.schema_version,
      result.engine_name,
      result.total_tokens,
      result.overall_tokens,
    ],
    ["tables", "v1alpha1", "hone", 220, 220],
  );
  assert.deepEqual(result.benchmark.run_summary.with_skill.input_tokens, {
    mean: 100,
    stddev: 0,
    min: 100,
    max: 100,
  });
  assert.deepEqual(
    { ...result.benchmark.run_summary.delta, time_seconds: 0 },
    { pass_rate: 0, time_seconds: 0, input_tokens: 0, output_tokens: 0 },
  );
  const row = box.row("a");
  assert.deepEqual(
    [row.title, row.turns, row.prompt, row.response, row.grading.scoring_version],
    ["First", 1, "Go", "Done.", "skilled/2"],
  );
  assert.match(row.grading.rubric_id, /^[0-9a-f]{64}$/);
  assert.deepEqual(box.report("a/with_skill/grading.json"), {
    expectations: [{ text: "exit_code: 0", passed: true, evidence: "it exited with 0" }],
    summary: { passed: 1, failed: 0, total: 1, pass_rate: 1 },
  });
  assert.deepEqual(box.report("a/eval_metadata.json"), {
    eval_id: 1,
    eval_name: "a",
    prompt: "Go",
    assertions: ["exit_code: 0"],
  });
});

test("the benchmark leaves errors out, and the arm without the skill has no say in the exit status", async (context) => {
  const box = await evaluator(context);
  const half = rules([{ files_exist: ["SKILL.md"] }, { exit_code: 0 }]);
  box.suite(
    { gain: asking("true", half), same: saying("echo a", "a"), lost: asking("test $ARM = with_skill", half) },
    { agent: obedient },
  );
  await box.evaluate(["--baseline"]);
  const { metadata, runs, run_summary } = box.report("benchmark.json");
  assert.deepEqual([metadata.evals_run, metadata.runs_per_configuration], [[1, 2, 3], 1]);
  assert.deepEqual(run_summary.without_skill.pass_rate, { mean: 0.75, stddev: 0.25, min: 0.5, max: 1 });
  assert.equal(run_summary.delta.pass_rate, "+0.25");
  assert.deepEqual(
    runs.map(({ eval_id, result }) => `${eval_id} ${result.errors}`),
    ["1 0", "1 0", "2 0", "2 0", "3 0", "3 1"],
  );
  assert.match(box.read(`${box.folder()}/benchmark.md`), /0\.75 ± 0\.25/);
});

test("an agent's words stay text in JUnit, in Markdown and on the terminal", async (context) => {
  const box = await evaluator(context);
  const words = String.raw`printf '</error>]]> | <img src=x> [a](b) \033[2J\001\377' >&2; exit 1`;
  const cases = {
    "pass-a": saying("echo a", "a"),
    "fail-<b>&": saying("true", '"<'),
    "error-c": asking(words),
  };
  const { stdout } = await box.grades(cases, {}, ["--format", "junit", "--format", "markdown"]);
  const junit = box.read(`${box.folder()}/report.xml`);
  assert.deepEqual(
    junit.match(/<\/?\w+/g).join(" "),
    "<testsuites <testsuite <testcase </testcase <testcase <failure </failure </testcase <testcase <error </error </testcase </testsuite </testsuites",
  );
  assert.match(junit, /name="tables" tests="3" failures="1" errors="1"/);
  const markdown = box.read(`${box.folder()}/report.md`);
  assert.doesNotMatch(markdown, /(?<!\\)<(img|b>)|(?<!\\)\[a\]\(|> \| </);
  for (const text of [junit, markdown, stdout]) assert.doesNotMatch(text, /(?!\n)\p{Cc}/u);
});

test("bytes that are no text, from a script or in a file's name, stop no report", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/evals/check.sh": String.raw`printf 'a\377\0b'; exit 1` });
  const subject = asking(String.raw`echo x > "$(printf 'f\377')"`, {
    judge: { type: "script", script_path: "evals/check.sh" },
  });
  const { json } = await box.grades({ "fail-it": subject }, {}, [
    "--json",
    "--format",
    "json,junit,html,markdown",
  ]);
  assert.match(json.trials[0].faults[0], /a\uFFFD/);
  assert.equal(json.files.length, 4);
  for (const file of json.files) assert.ok(isUtf8(fs.readFileSync(file)), file);
});

test("in JUnit, a repeated case passes only if every repeat does", async (context) => {
  const box = await evaluator(context, () => (box.model.requests.length === 2 ? "No." : "Done."));
  await box
    .suite({ a: saying("Go", "Done") }, { engine: honeEngine })
    .evaluate(["--iteration", "3", "--format", "junit"], { status: 1 });
  assert.match(
    box.read("tables-workspace/pooled-1-3/report.xml"),
    /tests="1" failures="1".*repeat 2: must_contain/s,
  );
  assert.deepEqual(
    [1, 2, 3].map((number) => box.statuses("with_skill", number).a),
    ["PASS", "FAIL", "PASS"],
  );
});

test("report writes formats later, from a result of skilled's too, and loses nothing of hone's", async (context) => {
  const box = await evaluator(context);
  await box.grades({
    "pass-a": saying("echo a", "a"),
    "fail-b": asking("true", rules([{ exit_code: 1 }])),
    "error-c": asking("exit 1"),
  });
  for (const place of ["tables-workspace", box.folder(), `${box.folder()}/result.json`]) {
    box.hone(["eval", "report", place, "--format", "json", "--output-dir", "copy"], { status: 0 });
    assert.deepEqual(JSON.parse(box.read("copy/report.json")), box.report());
  }
  const gates = { passed: false, failures: [{ rule: "must_contain", detail: "no total" }] };
  const theirs = {
    skill_name: "sums",
    case_results: [
      { case_id: "x", status: "FAIL", grading: null, gates },
      { case_id: "y", status: "SKIP" },
    ],
  };
  box.write({ "theirs/result.json": `\uFEFF${JSON.stringify(theirs)}` });
  box.hone(["eval", "report", "theirs/result.json", "--format", "junit"], { status: 0 });
  assert.match(
    box.read("theirs/report.xml"),
    /classname="sums".*type="AssertionFailure".*no total.*<skipped/s,
  );
});

test("a report that is damaged, or of a newer hone, is refused", async (context) => {
  const box = await evaluator(context);
  for (const [text, pattern] of [
    ['{"case_results": [', /invalid JSON/],
    ["[]", /no `case_results`/],
    ['{"case_results": [{"case_id": "a", "status": "FINE"}]}', /`status`/],
    ['{"case_results": [], "hone": {"format": 2}}', /newer hone/],
  ])
    assert.match(
      box.write({ "result.json": text }).hone(["eval", "report", "result.json"], { status: 2 }).stderr,
      pattern,
    );
});

test("the event log numbers its lines, and marks the last", async (context) => {
  const box = await evaluator(context);
  await box.grades({ "fail-a": saying("true", "a") }, {}, [
    "--event-log",
    "log",
    "--event-attribute",
    "job=7",
  ]);
  const events = box
    .read("log")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    events.map(({ event }) => event).filter((event) => event !== "run_progress"),
    [
      "run_started",
      "iteration_started",
      "case_started",
      "case_completed",
      "iteration_completed",
      "run_finished",
    ],
  );
  assert.ok(
    events.every((event, index) => event.sequence_number === index + 1 && event.attributes.job === "7"),
  );
  assert.deepEqual(
    events.filter((event) => event.last_event).map(({ payload }) => [payload.status, payload.failed]),
    [["COMPLETED", 1]],
  );
});
