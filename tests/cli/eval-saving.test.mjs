// Fingerprints, and the ways to spend fewer runs of a model.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  asking,
  criteria,
  evaluator,
  honeEngine,
  isForJudge,
  judgement,
  obedient,
  rules,
  saying,
  shellEngine,
} from "../harness/evaluating.mjs";
import { skillText } from "../harness/sandbox.mjs";

const done = saying("Go", "Done");
const onHone = { engine: honeEngine };
const priced = {
  engine: shellEngine({ response_format: "session_result" }),
  agent: `echo '{"exit_code": 0, "final_message": "Done", "input_tokens": 90, "output_tokens": 10, "cost_usd": 0.25}'`,
};
const regrade = (box, flags = [], status = 0) =>
  box.finish(["eval", "regrade", "tables", ...flags], { status });
const rowsOf = (box, which) => box.report("result.json", which).case_results;

test("each change shows in its own part of the fingerprint, and in no other", async (context) => {
  const box = await evaluator(context);
  const subject = { ...saying("hi"), context: { repo_fixture: "evals/fixture" } };
  const engine = shellEngine({ kwargs: { mode: `\${MODE}` } });
  const clean = {
    "tables/evals/fixture/f": "a",
    "tables/references/guide.md": "a",
    "tables/.env": "MODE=a\nOTHER=a\n",
  };
  const fingerprint = async ({ own, fields, files, flags = [] }) => {
    box.suite({ a: { ...subject, ...own } }, { engine, ...fields }).write({ ...clean, ...files });
    await box.evaluate(["--env", "A_TOKEN=first-secret", "--env", "MAX_TOKENS=1", ...flags]);
    return box.row("a").hone.fingerprint;
  };
  const first = await fingerprint({});
  const changes = [
    ["skill", { files: { "tables/references/guide.md": "b" } }],
    ["case", { own: { input: { prompt: "hi there" } } }],
    ["fixtures", { files: { "tables/evals/fixture/f": "b" } }],
    ["fixtures", { own: { context: { ...subject.context, git: { init: true } } } }],
    ["judge", { own: rules([{ exit_code: 0 }]) }],
    ["judge", { own: { expect: { must_contain: ["h"] } } }],
    ["engine", { fields: { agent: "echo hi" } }],
    ["engine", { flags: ["--ek", "a=b"] }],
    ["engine", { files: { "tables/.env": "MODE=b\n" } }],
    ["model", { flags: ["--model", "other"] }],
    ["environment", { fields: { environment: { type: "none", setup_steps: [{ run: "true" }] } } }],
    ["environment", { flags: ["--env", "MAX_TOKENS=2"] }],
    ["environment", { flags: ["--no-sandbox"] }],
    ["", { flags: ["--env", "A_TOKEN=renewed-secret", "--parallelism", "2"] }],
    [
      "",
      {
        own: { title: "New", constraints: { timeout_seconds: 500 } },
        files: { "tables/evals/notes.md": "", "tables/.env": "MODE=a\n" },
      },
    ],
  ];
  for (const [part, change] of changes) {
    const now = await fingerprint(change);
    assert.equal(
      Object.keys(now)
        .filter((name) => now[name] !== first[name])
        .join(),
      part,
      JSON.stringify(change),
    );
  }
});

test("a spent quota stops the run, and --resume finishes it and tries only its errors again", async (context) => {
  const quota = { status: 429, code: "insufficient_quota", message: "You exceeded your current quota" };
  const box = await evaluator(context, ({ prompt }) => (prompt === "dear" ? quota : "Done."));
  const cases = { a: done, b: saying("Go", "other"), c: saying("dear", "Done"), d: done };
  const model = ["--model", "openai/m"];
  const { stderr } = await box.suite(cases, onHone).evaluate(model, { status: 2 });
  assert.match(stderr, /1 trial not run.*--resume/s);
  assert.deepEqual(box.statuses(), { a: "PASS", b: "FAIL", c: "ERROR" });

  Object.assign(box.model, { script: ["Done."], requests: [] });
  assert.match((await box.evaluate(["--resume"], { status: 2 })).stderr, /has changed since: model/);
  const { json } = await box.evaluate([...model, "--resume", "--dry-run", "--json"]);
  assert.deepEqual([json.cases, json.agentRuns], [["c", "d"], 2]);
  box.suite(cases, { ...onHone, casesFields: { defaults: { timeout_seconds: 900 } } });
  await box.evaluate([...model, "--resume"], { status: 1 });
  assert.deepEqual([box.iterations, box.statuses()], [[1], { a: "PASS", b: "FAIL", c: "PASS", d: "PASS" }]);
  assert.equal(box.model.requests.length, 2);
});

test("--resume says when there is nothing to resume", async (context) => {
  const box = await evaluator(context);
  assert.match(
    (await box.suite({ a: done }).evaluate(["--resume"], { status: 2 })).stderr,
    /no run of hone's to resume/,
  );
});

test("after an edit, --reuse takes the arm without the skill, and no trial twice", async (context) => {
  const box = await evaluator(context);
  await box.suite({ a: done }, onHone).evaluate(["--baseline"]);
  const original = box.row("a", "without_skill").hone.id;
  await box.evaluate(["--baseline", "--reuse"]);
  assert.equal(box.model.requests.length, 2);

  box.write({ "tables/SKILL.md": skillText("tables", { body: "Edited.\n" }) });
  await box.evaluate(["--baseline", "--reuse", "--iteration", "2"]);
  const rows = rowsOf(box, "pooled-3-4");
  assert.deepEqual(
    rows.filter(({ hone }) => hone.reused).map(({ hone }) => hone.id),
    [original],
  );
  assert.equal(box.model.requests.length, 5);
  assert.equal(box.report("a/without_skill/trial.json", 3).transcript.at(-1).content, "Done.");
});

test("--reuse takes a failure, but no error and nothing over a week old", async (context) => {
  const box = await evaluator(context);
  const cases = {
    "fail-it": saying("true", "x"),
    "error-it": asking("exit 1"),
    "pass-old": saying("echo x", "x"),
  };
  await box.grades(cases);
  const saved = box.report("pass-old/with_skill/trial.json");
  saved.result.hone.finished -= 8 * 24 * 3600;
  box.write({ [`${box.folder()}/pass-old/with_skill/trial.json`]: JSON.stringify(saved) });
  await box.grades(cases, {}, ["--reuse"]);
  assert.deepEqual(
    rowsOf(box).map(({ hone }) => hone.reused),
    [true, false, false],
  );
});

test("regrade applies new checks, and calls only the judge", async (context) => {
  const box = await evaluator(context, (request) => (isForJudge(request) ? judgement(true) : "Done."));
  await box.suite({ a: saying("Go", "Dune"), b: done, c: done }, onHone).evaluate([], { status: 1 });
  const ids = rowsOf(box).map(({ hone }) => hone.id);
  box.model.requests = [];
  box.suite(
    { a: done, b: asking("Go", criteria(["x"])), c: saying("Another prompt", "Done"), d: done },
    onHone,
  );
  const { stderr } = await regrade(box, [], 2);
  assert.deepEqual([box.iterations, box.statuses()], [[1, 2], { a: "PASS", b: "PASS", c: "ERROR" }]);
  assert.match(box.row("c").error, /its case changed/);
  assert.match(stderr, /did not have 1 case/);
  assert.deepEqual(
    rowsOf(box).map(({ hone }) => hone.id),
    ids,
  );
  assert.deepEqual(box.model.requests.map(isForJudge), [true]);
  await regrade(box, ["--from", box.folder(1), "--include-case-name", "a"]);
  assert.match((await regrade(box, ["--include-case-name", "d"], 2)).stderr, /none of these cases/);
});

test("regrade does not move to another engine unasked", async (context) => {
  const box = await evaluator(context);
  await box.suite({ a: done }).evaluate(["--engine", "hone"]);
  assert.match((await regrade(box, [], 2)).stderr, /that run was on hone.*--engine/s);
  await regrade(box, ["--engine", "hone"]);
});

test("regrade puts the workspace back as the agent left it, or gives no verdict", async (context) => {
  const box = await evaluator(context);
  const work = `rm -r old swap; echo new > edited; echo file > swap; printf '\\0\\377' > bytes; echo true > tool; chmod +x tool
    ln -s edited link; git add -A; git commit -qm work`;
  const given = {
    context: { git: { init: true }, files: { "old/deep/f": "a", "swap/f": "a", edited: "old" } },
  };
  box.write({
    "tables/evals/check.sh": `set -ex; test ! -e old; grep new link; test -L link; test -f swap; ./tool
      test "$(od -An -tx1 bytes)" = " 00 ff"; git log --oneline | grep work; test -z "$(git status --porcelain -- . ':!inputs')"`,
  });
  const empty = asking("mkdir out", { expect: { files_exist: ["out"] } });
  const large = (expect) => asking("head -c 17000000 /dev/zero > f; echo ok", { expect });
  await box.grades({
    "pass-a": asking(work, given),
    "pass-empty": empty,
    "pass-large": large({}),
    "pass-text": large({}),
  });
  box.suite(
    {
      "pass-a": asking(work, { ...given, judge: { type: "script", script_path: "evals/check.sh" } }),
      "pass-empty": empty,
      "pass-large": large({ files_exist: ["f"] }),
      "pass-text": large({ must_contain: ["ok"] }),
    },
    { agent: "exit 1" },
  );
  await regrade(box, [], 2);
  assert.deepEqual(box.statuses(), {
    "pass-a": "PASS",
    "pass-empty": "ERROR",
    "pass-large": "ERROR",
    "pass-text": "PASS",
  });
});

test("--dry-run counts runs, calls nothing and writes nothing", async (context) => {
  const box = await evaluator(context);
  box.suite({ a: done, b: asking("Go", criteria(["x"])) }, onHone);
  const { json } = await box.evaluate(["--dry-run", "--baseline", "--iteration", "3", "--json"]);
  assert.deepEqual(json, {
    ok: true,
    engine: "hone",
    cases: ["a", "b"],
    agentRuns: 12,
    judgeRuns: 6,
    tokens: null,
    cost: null,
  });
  assert.deepEqual([box.model.visits, box.exists("tables-workspace")], [[], false]);
});

test("--dry-run estimates from trials of that very model", async (context) => {
  const box = await evaluator(context);
  await box.suite({ a: done, b: done }, priced).evaluate(["--model", "big-mini"]);
  const estimate = async (...flags) =>
    (await box.evaluate(["--dry-run", "--iteration", "2", ...flags])).stdout;
  assert.match(
    await estimate("--model", "big-mini"),
    /about 400 tokens and \$1.00, going by 2 earlier trials/,
  );
  assert.match(await estimate("--model", "big"), /no earlier trial/);
  assert.match(await estimate(), /no earlier trial/);
});

test("a budget stops the run cleanly", async (context) => {
  const box = await evaluator(context);
  box.suite({ a: done, b: done, c: done }, priced);
  for (const flags of [
    ["--max-cost", "$0.50"],
    ["--max-tokens", "101"],
  ]) {
    const { json } = await box.evaluate([...flags, "--json"], { status: 2 });
    assert.deepEqual(
      [json.code, json.missing, box.statuses()],
      ["LIMIT_REACHED", 1, { a: "PASS", b: "PASS" }],
    );
  }
  await box.evaluate(["--max-cost", "0.75"]);
  for (const bad of ["0", "-1", "1,5", "nan", ""])
    assert.match((await box.evaluate([`--max-cost=${bad}`], { status: 2 })).stderr, /--max-cost/);
});

test("a budget counts judges, and cannot be kept by an engine that does not count", async (context) => {
  const box = await evaluator(context, (request) => (isForJudge(request) ? judgement(true) : "Done."));
  await box
    .suite({ a: done, b: done }, { ...onHone, ...criteria(["x"]) })
    .evaluate(["--max-tokens", "200"], { status: 2 });
  assert.deepEqual(box.statuses(), { a: "PASS" });
  await box.evaluate(["--max-cost", "0.01"]); // Ollama is free.
  box.suite({ a: saying("Go"), b: saying("Go") });
  for (const flag of ["--max-cost", "--max-tokens"])
    assert.match((await box.evaluate([flag, "1000"], { status: 2 })).stderr, /cannot be kept/);
});

test("filters and shards choose the cases", async (context) => {
  const box = await evaluator(context);
  box.suite({ a1: done, a2: done, b1: done, b2: done, broken: "input: [" });
  const chosen = async (...flags) =>
    (await box.evaluate(["--dry-run", "--json", "--exclude-case-name", "br*", ...flags])).json.cases;
  assert.deepEqual(
    await chosen("--include-case-name", "a?", "--include-case-name", "b[2-3]", "--exclude-case-name", "*1"),
    ["a2", "b2"],
  );
  assert.deepEqual(
    [await chosen("--shard", "1/3"), await chosen("--shard", "3/3"), await chosen("--shard", "5/5")],
    [["a1", "b2"], ["b1"], []],
  );
  assert.match((await box.evaluate([], { status: 2 })).stderr, /broken.yaml/);
  assert.match((await box.evaluate(["--include-case-name", "z"], { status: 2 })).stderr, /no case matches/);
  for (const bad of ["0/2", "3/2", "1", "1/", "a/b"])
    assert.match((await box.evaluate(["--shard", bad], { status: 2 })).stderr, /--shard/);
});

test("only the errors that the policy names are tried again, and never a failure", async (context) => {
  const box = await evaluator(context);
  const cases = {
    "error-crash": asking("exit 1"),
    "error-slow": asking("sleep 100", { constraints: { timeout_seconds: 1 } }),
    "fail-wrong": saying("true", "x"),
  };
  await box.grades(cases, {
    agent: obedient,
    casesFields: { parallelism: 3, retry_policy: { max_retries: 1, retry_on: ["error"] } },
  });
  assert.deepEqual(
    rowsOf(box).map(({ hone }) => hone.attempts),
    [2, 1, 1],
  );
});

test("trials run side by side, and are reported in order", async (context) => {
  const all = Promise.withResolvers();
  const box = await evaluator(context, () => {
    if (box.model.requests.length === 3) all.resolve("Done.");
    return all.promise;
  });
  await box.suite({ c: done, a: done, b: done }, onHone).evaluate(["--parallelism", "3"]);
  assert.deepEqual(Object.keys(box.statuses()), ["c", "a", "b"]);
});
