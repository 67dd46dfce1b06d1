// Gates, rules and script judges.
import assert from "node:assert/strict";
import { test } from "node:test";
import { asking, evaluator, honeEngine, rules, shellEngine } from "../harness/evaluating.mjs";
import { activate, shell } from "../harness/running.mjs";

const gated = (prompt, expect) => asking(prompt, { expect });
const scripted = (name, more = {}) => ({ type: "script", script_path: `evals/${name}`, ...more });

test("each gate holds only when it should", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/evals/golden.txt": "\none\ntwo\n" });
  await box.grades({
    "pass-all": gated("echo one two", { must_contain: ["one", "two"], must_not_contain: ["three"] }),
    "fail-letter-case": gated("echo One", { must_contain: ["one"] }),
    "fail-forbidden": gated("echo one two", { must_not_contain: ["three", "two"] }),
    "pass-any": gated("echo two", { must_contain_any: ["one", "two"] }),
    "fail-any": gated("echo three", { must_contain_any: ["one", "two"] }),
    "pass-files": gated("mkdir d; echo hello > d/f", {
      files_exist: ["d", "./d/f"],
      files_not_exist: ["g"],
      file_contains: [{ path: "d/f", content: "ell" }],
    }),
    "fail-absent": gated("true", { files_exist: ["f"] }),
    "fail-present": gated("touch f", { files_not_exist: ["f"] }),
    "fail-content": gated("echo a > f", { file_contains: [{ path: "f", content: "b" }] }),
    "fail-folder": gated("mkdir f", { file_contains: [{ path: "f", content: "b" }] }),
    "pass-golden": gated("echo one; echo two", { golden_file: "evals/golden.txt" }),
    "fail-golden": gated("echo one; echo too", { golden_file: "evals/golden.txt" }),
    "pass-exit": gated("echo no; exit 3", { exit_code: 3, must_contain: ["no"] }),
    "fail-exit": gated("true", { exit_code: 3 }),
    "error-crash": gated("echo one; exit 1", { must_contain: ["one"] }),
    "pass-rate-limit": gated("echo Mind the rate limit", { must_contain: ["Mind"] }),
  });
  assert.deepEqual(box.row("fail-golden").gates.failures, [
    { rule: "golden_file", detail: 'line 2 is "too", not "two"' },
  ]);
});

test("every gate runs, and a miss keeps the judge from running", async (context) => {
  const box = await evaluator(context);
  const expect = { must_contain: ["b"], files_exist: ["f"] };
  await box.grades({ "fail-gates": asking("echo a", { expect, ...rules([{ exit_code: 0 }]) }) });
  const { gates, grading } = box.row("fail-gates");
  assert.deepEqual(
    gates.failures.map(({ rule }) => rule),
    ["must_contain", "files_exist"],
  );
  assert.deepEqual(
    [grading.status, grading.skip_reason, grading.summary.pass_rate],
    ["SKIP", "expect_gate_failed", 0],
  );
});

test("a case adds to the default lists, and replaces the default scalars and judge", async (context) => {
  const box = await evaluator(context);
  await box.grades(
    {
      "pass-defaults": asking("echo a z"),
      "fail-default-list": gated("echo b z", { must_contain: ["b"] }),
      "fail-suite-judge": asking("echo a"),
      "pass-own-scalar": gated("echo a z; exit 2", { exit_code: 2 }),
      "pass-own-judge": asking("echo a", rules([{ exit_code: 0 }])),
      "fail-judge-without-type": asking("echo a", { judge: { pass_threshold: 0 } }),
    },
    {
      casesFields: { defaults: { expect: { must_contain: ["a"], exit_code: 0 } } },
      ...rules([{ output_contains: { all: ["z"] } }]),
    },
  );
});

test("rules match text as Go does", async (context) => {
  const box = await evaluator(context);
  const matching = (prompt, lists) => asking(prompt, rules([{ output_matches: lists }]));
  await box.grades({
    "pass-contains": asking(
      "echo a b",
      rules([{ output_contains: { all: ["a"], any: ["x", "b"], not: ["y"] } }]),
    ),
    "fail-contains": asking("echo a b", rules([{ output_contains: { all: ["a"], not: ["b"] } }])),
    "pass-flags": matching("echo One; echo two", { all: ["(?i)^one", "(?m)^two$", "(?P<n>tw)o"] }),
    "fail-anchor": matching("echo one; echo two", { all: ["^two"] }),
    "pass-characters": matching("echo 表格", { all: ["^\\p{Han}{2}$", "^..$"] }),
    "pass-hyphen": matching("echo a-b.c", { all: ["^[\\w-.]+$"] }),
    "pass-long-answer": matching("echo start; seq 20000; echo end", { all: ["start(.|\\n)*end"] }),
    "pass-not-utf8": matching("printf 'a\\377b'", { all: ["a.b"] }),
  });
});

test("a failure rule that holds skips the others, which still count", async (context) => {
  const box = await evaluator(context);
  const judge = rules([{ exit_code: 0 }], [{ output_contains: { any: ["bad"] } }, { files_exist: ["core"] }]);
  await box.grades({ "fail-bad": asking("echo bad", judge), "pass-good": asking("echo good", judge) });
  const { assertion_results, summary } = box.row("fail-bad").grading;
  assert.deepEqual(
    assertion_results.map(({ passed, skipped }) => [passed, skipped]),
    [
      [false, undefined],
      [true, undefined],
      [false, true],
    ],
  );
  assert.deepEqual(summary, { passed: 1, failed: 2, total: 3, pass_rate: 1 / 3 });
});

test("a tool's name must be exact, and its listed arguments equal", async (context) => {
  const box = await evaluator(context);
  const tool_call = {
    id: "1",
    name: "mcp__db__find",
    arguments: { limit: 5, filter: { a: [1], b: "x" }, more: true },
  };
  const result = {
    exit_code: 0,
    final_message: "outranked",
    transcript: [
      { role: "tool_call", tool_call },
      { role: "assistant", content: "last word" },
    ],
  };
  const called = (name, args) => asking("Go", rules([{ tool_called: { name, args } }]));
  await box.grades(
    {
      "pass-name": called("mcp__db__find"),
      "pass-as-the-guides-write-it": called("db::find"),
      "pass-arguments": called("mcp__db__find", { filter: { b: "x", a: [1] }, limit: 5 }),
      "fail-part-of-name": called("find"),
      "fail-type": called("mcp__db__find", { limit: "5" }),
      "fail-part-of-argument": called("mcp__db__find", { filter: { b: "x" } }),
      "pass-final-message": gated("Go", { must_contain: ["last word"], must_not_contain: ["outranked"] }),
    },
    { engine: shellEngine({ response_format: "session_result" }), agent: `echo '${JSON.stringify(result)}'` },
  );
});

test("a case can assert activation, which is not asked of the arm without the skill", async (context) => {
  const box = await evaluator(context, [
    ({ prompt, tools }) =>
      prompt === "table" && tools.some(({ name }) => name === "activate_skill") ? activate() : shell("true"),
    "Done.",
  ]);
  await box.grades(
    {
      "pass-used": gated("table", { skill_activated: true }),
      "fail-unused": gated("other", { skill_activated: true }),
      "pass-unused": asking("other", rules([{ skill_activated: false }])),
      "fail-used": asking("table", rules([{ skill_activated: false }])),
    },
    { engine: honeEngine },
    ["--baseline"],
  );
  assert.deepEqual(box.row("pass-used").hone.activated, ["tables"]);
  assert.deepEqual(new Set(Object.values(box.statuses("without_skill"))), new Set(["PASS"]));
});

test("activation is not asked of an engine that cannot report it", async (context) => {
  const box = await evaluator(context);
  box.suite({ a: gated("Go", { skill_activated: false }) });
  assert.match((await box.evaluate([], { status: 2 })).stderr, /answers in text cannot report/);
});

test("a script runs alone in the workspace, and what it prints is the evidence", async (context) => {
  const box = await evaluator(context);
  box.write({
    "tables/evals/beside.txt": "",
    "tables/evals/check.sh": `#!/bin/sh
      echo "$# $EVAL_EXIT_CODE $EVAL_FINAL_MESSAGE $(cat "$EVAL_FINAL_MESSAGE_PATH") $(ls "$(dirname "$0")")"
      grep -o '"role":"assistant"' "$EVAL_TRANSCRIPT_PATH" >&2
      test -f made`,
    "tables/evals/runs.sh": "./solution\n./solution\n",
    "tables/evals/by-env.py": "#!/usr/bin/env python99\n",
    "tables/evals/by-path.py": "#!/usr/bin/python99\n",
  });
  await box.grades({
    "pass-made": asking("touch made; echo hi", { judge: scripted("check.sh") }),
    "fail-unmade": asking("echo hi", { judge: scripted("check.sh") }),
    "fail-no-solution": asking("true", { judge: scripted("runs.sh") }),
    "error-no-interpreter": asking("true", { judge: scripted("by-env.py") }),
    "error-no-such-path": asking("true", { judge: scripted("by-path.py") }),
  });
  const [{ text, evidence }] = box.row("pass-made").grading.assertion_results;
  assert.deepEqual([text, evidence], ["script: evals/check.sh", '0 0 hi hi check.sh\n"role":"assistant"']);
  assert.match(box.row("error-no-interpreter").error, /by-env.py cannot be started: .*python99/);
});

test("a script gets an answer that is too long for a variable", async (context) => {
  const box = await evaluator(context);
  box.write({
    "tables/evals/shell.sh": '#!/bin/bash\n[[ "$EVAL_FINAL_MESSAGE" == 1*50000 ]]\n',
    "tables/evals/other.awk": '#!/usr/bin/awk -f\nBEGIN { exit ENVIRON["EVAL_FINAL_MESSAGE"] == "" }\n',
  });
  await box.grades({
    "pass-shell": asking("seq 50000", { judge: scripted("shell.sh") }),
    "fail-shell": asking("seq 50001", { judge: scripted("shell.sh") }),
    "error-other": asking("seq 50000", { judge: scripted("other.awk") }),
  });
  assert.match(box.row("error-other").hone.hint, /EVAL_FINAL_MESSAGE_PATH/);
});

test("a script that hangs fails its case, but is an error among judges", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/evals/hang.sh": "sleep 100\n" });
  const judge = scripted("hang.sh", { timeout_seconds: 1 });
  await box.grades(
    {
      "fail-alone": asking("true", { judge }),
      "error-listed": asking("true", { judges: [{ id: "a", ...judge }] }),
    },
    { casesFields: { parallelism: 2 } },
  );
});

test("several judges all run, each on its own copy, and weigh as one assertion each", async (context) => {
  const box = await evaluator(context);
  box.write({ "tables/evals/take.sh": "rm made\n" });
  const judges = [
    { id: "first", ...scripted("take.sh") },
    { id: "text", ...rules([{ files_exist: ["made"] }, { output_contains: { all: ["good"] } }]).judge },
    { id: "second", ...scripted("take.sh") },
  ];
  await box.grades(
    { "pass-all": asking("touch made; echo good"), "fail-one": asking("touch made") },
    { judges },
  );
  assert.deepEqual(box.row("fail-one").grading.summary, { passed: 2, failed: 1, total: 3, pass_rate: 2 / 3 });
  const { version, judge_results, aggregation } = box.report("fail-one/with_skill/evaluation.json");
  assert.deepEqual(
    judge_results.map(({ id, type, status }) => `${id} ${type} ${status}`),
    ["first script PASS", "text rule_based FAIL", "second script PASS"],
  );
  assert.deepEqual([version, aggregation.status], [1, "FAIL"]);
});
