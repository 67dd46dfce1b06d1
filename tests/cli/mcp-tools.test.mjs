// `hone mcp`: what it offers, what it refuses, and what it says of runs.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { saying } from "../harness/evaluating.mjs";
import { holdoutText, secret, ToolServer, withHoldouts } from "../harness/improving.mjs";
import { shell } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { evaluated, outage, version } from "../harness/verdicts.mjs";

const idsOf = ({ cases }) => cases.map(({ caseId }) => caseId);

test("validation, lint, dry runs and comparison need no leave, and nothing else is started", async (t) => {
  const project = await withHoldouts(t, 2);
  await project.evaluate();
  const calls = project.model.requests.length;
  project.write({
    "odd/SKILL.md": skillText("odd", { description: "Short.", body: "See [this](gone.md).\n" }),
  });
  const server = new ToolServer(project, []);

  assert.equal((await server.call("validate_skill", { path: "tables" })).valid, true);
  const { findings } = await server.call("validate_skill", { path: "odd/SKILL.md" });
  const missing = findings.find(({ rule }) => rule === "ref-missing");
  assert.deepEqual([missing.path, missing.line], ["odd/SKILL.md", 6]);
  project.write({ "broken/SKILL.md": "No frontmatter.\n" });
  const lint = await server.call("lint", { path: ".", limit: 1 });
  assert.deepEqual([lint.valid, lint.findings[0].path, lint.nextOffset], [false, "broken/SKILL.md", 1]);
  const suite = await server.call("validate", { path: "tables/evals/eval.yaml" });
  assert.deepEqual(
    [suite.valid, suite.path, suite.engine, suite.cases, suite.holdouts],
    [true, "tables/evals/eval.yaml", "hone", ["a", "b"], 2],
  );
  const dry = await server.call("run", { path: "tables", repeats: 3, withoutSkill: true, model: null });
  assert.deepEqual([dry.dryRun, dry.cases, dry.agentRuns], [true, ["a", "b"], 12]);
  const report = "tables-workspace/iteration-1";
  assert.equal(
    (await server.call("compare", { before: report, after: `${report}/result.json` })).hasRegressions,
    false,
  );

  for (const [tool, given] of Object.entries({ run: { dryRun: false }, start: {}, gate: { against: "old" } }))
    await server.refuses(
      tool,
      { path: "tables", idempotencyKey: "k", ...given },
      /execution is disabled.*--allow-execution/,
    );
  assert.equal(project.model.requests.length, calls);
  assert.ok(!project.exists(".skilled-mcp"));
});

test("a bad argument is named", async (t) => {
  const server = new ToolServer(await evaluated(t, ["a"]));
  const start = (given, pattern) =>
    server.refuses("start", { path: "tables", idempotencyKey: "k", ...given }, pattern);
  await server.refuses("validate", {}, /needs `path`/);
  await start({ repeat: 2 }, /no argument `repeat`; did you mean `repeats`/);
  await start({ path: "tables\0" }, /`path` must be a text/);
  await start({ idempotencyKey: "k".repeat(129) }, /1 to 128 bytes/);
  for (const repeats of [0, -1, 1.5, "2", 2 ** 63, 1e300])
    await start({ repeats }, /`repeats` must be a whole number from 1 to 100/);
  await start({ holdout: "yes" }, /true or false/);
  await start({ cases: [] }, /a list of one or more texts/);
  await start({ cases: ["z"] }, /no case matches/);
  await start({ path: "absent" }, /there is no `absent`/);
  await start({ against: "old" }, /goes with `holdout: true`/);
  for (const runId of ["../../holdouts/x", "0123456789abcdef"])
    await server.refuses("status", { runId }, /has no run/);
  assert.deepEqual(await server.call("status"), { runs: [] });
});

test("no path leaves the workspace, by a link or through a suite", async (t) => {
  const project = await evaluated(t, ["a"]);
  await project.evaluate();
  // The workspace is one folder of a repository, whose other files a suite could otherwise name.
  const inside = (skill, cases, fields) =>
    project
      .suite(cases, { skill: `in/${skill}`, ...fields })
      .write({ [`in/${skill}/SKILL.md`]: skillText(skill) });
  project.write({ ".git/HEAD": "", "private/notes.txt": "private" });
  inside("good", { a: saying("a") })
    .link("in/door", "../tables")
    .link("in/nowhere", "../made");
  inside("linked", { a: saying("a") }).link("in/linked/notes.txt", "../../private/notes.txt");
  inside("borrower", { a: saying("a") }, { skills: [{ source: "local_path", path: "../../tables" }] });
  inside("reader", { a: { input: { prompt: "a" }, expect: { golden_file: "../../private/notes.txt" } } });
  inside("fixed", { a: { ...saying("a"), context: { repo_fixture: "../files" } } }).link(
    "in/files/node_modules/notes.txt",
    "../../../private/notes.txt",
  );
  project.link("in/report/result.json", "../../tables-workspace/iteration-1/result.json");
  const server = new ToolServer(project, ["--workspace", "in", "--allow-execution"]);

  const outside = /outside the workspace/;
  const start = (given) => server.refuses("start", { path: "good", idempotencyKey: "k", ...given }, outside);
  for (const path of [
    "../tables",
    project.path("tables"),
    "door",
    "door/evals/eval.yaml",
    "good/../door",
    "linked",
  ]) {
    for (const tool of ["validate_skill", "lint", "validate", "run"])
      await server.refuses(tool, { path }, outside);
  }
  for (const path of ["borrower", "reader"]) await start({ path });
  await server.refuses("start", { path: "fixed", idempotencyKey: "f" }, /notes.txt is a link that leaves/);
  for (const outputDir of ["../out", "door/out", "nowhere", "nowhere/deeper"]) await start({ outputDir });
  for (const against of ["../old", "door", "linked"])
    await server.refuses("gate", { path: "good", idempotencyKey: "k", against }, outside);
  for (const before of ["report", "report/result.json", "../tables-workspace/iteration-1"])
    await server.refuses("compare", { before, after: before }, outside);
  fs.rmSync(project.path("in/.skilled-mcp"), { recursive: true, force: true });
  project.link("in/.skilled-mcp", "../private");
  await start({});
  assert.deepEqual(project.list("private"), ["notes.txt"]);
  assert.equal(
    (await server.finish("k", { path: project.path("in/good"), outputDir: "out" })).outputDir,
    "out/iteration-1",
  );
});

test("a workspace that would hold the holdouts is refused, with nothing on stdout", async (t) => {
  const project = await evaluated(t, ["a"]);
  for (const [flags, pattern] of [
    [["--workspace", project.home, "--json"], /where jobs and the holdouts' trials are hidden/],
    [["--holdout-dir", "vault"], /inside the workspace/],
    [["--workspace", "absent"], /there is no folder/],
  ]) {
    const run = await project.finish(["mcp", ...flags], { status: 2 });
    assert.match(run.stderr, pattern);
    assert.equal(run.stdout, "");
  }
});

test("malformed and oversized messages get protocol errors, and the server goes on", async (t) => {
  const server = new ToolServer(await evaluated(t, ["a"]));
  for (const text of [
    "{broken",
    '"text"',
    "[".repeat(100_000),
    Buffer.from([0xff, 0xfe]),
    `{"x":"${"x".repeat(17 << 20)}"}`,
  ]) {
    server.send(text);
    server.send("\n");
  }
  assert.equal((await server.request("no/such")).error.code, -32601);
  assert.equal((await server.request("tools/call", { name: "absent" })).error.code, -32602);
  assert.deepEqual(
    server.unpaired.map(({ error }) => error.code),
    [-32700, -32600, -32700, -32700, -32600],
  );
  assert.equal((await server.call("validate", { path: "tables" })).valid, true);
  server.process.child.stdin.end();
  assert.equal((await server.process.ended).status, 0);
});

test("results come failures first, with their evidence, a page at a time", async (t) => {
  const ids = Array.from({ length: 30 }, (_, index) => `case-${index}`);
  const long = `start ${"word ".repeat(5000)}end`;
  const project = await evaluated(t, ids, ({ id }) => (id === "case-3" ? outage : id < "case-2" || long));
  const server = new ToolServer(project);
  const { runId, status, exitCode, summary, reports } = await server.finish("all", { parallelism: 2 });
  assert.deepEqual([status, exitCode], ["failed", 2]);
  assert.deepEqual(
    [summary.with_skill.passed, summary.with_skill.failed, summary.with_skill.errors],
    [12, 17, 1],
  );
  assert.equal(summary.with_skill.passRate.value, 0.414);
  assert.equal(project.readJson(reports[0]).case_results.length, 30);

  const cases = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = await server.call("results", { runId, offset });
    assert.ok(JSON.stringify(page).length < 18_000);
    cases.push(...page.cases);
    offset = page.nextOffset;
  }
  assert.deepEqual(
    cases.map(({ status }) => status),
    [...Array(17).fill("FAIL"), "ERROR", ...Array(12).fill("PASS")],
  );
  assert.deepEqual(idsOf({ cases }).sort(), ids.toSorted());
  assert.equal(cases[0].prompt, "case-2");
  assert.match(cases[0].answer, /^start word .*\[… 23\.2 kB left out …\].* end$/);
  assert.match(cases[0].faults[0], /missing "right"/);
  assert.match(cases[17].faults[0], /the model is out/);
  assert.deepEqual(cases[18], { caseId: "case-0", status: "PASS", with_skill: { passes: 1, runs: 1 } });
});

test("one case gives its transcript and its changes", async (t) => {
  const project = await evaluated(t, ["a"], ({ run }) => (run === 0 ? shell("echo made > made.txt") : false));
  const server = new ToolServer(project);
  const run = await server.call("run", { path: "tables", dryRun: false });
  assert.deepEqual([run.status, run.exitCode, idsOf(run)], ["failed", 1, ["a"]]);
  const { steps } = await server.call("results", { runId: run.runId, caseId: "a" });
  assert.deepEqual(
    steps.map((step) => step.role ?? step.file),
    ["user", "tool_call", "tool_result", "assistant", "made.txt"],
  );
  assert.match(steps[4].patch, /\+made/);
  await server.refuses("results", { runId: run.runId, caseId: "a", repeat: 2 }, /no such trial/);
});

test("a run's id names its results and its version of the skill, for compare and gate", async (t) => {
  const project = await evaluated(t, ["a", "b", "c"], ({ id, version }) => version === "new" || id !== "b");
  const server = new ToolServer(project);
  const baseline = await server.finish("baseline");
  assert.deepEqual(
    [baseline.status, baseline.exitCode, baseline.message],
    ["completed", 0, "3 of 3 trials passed"],
  );
  assert.match(
    (await server.finish("same", { against: baseline.runId }, "gate")).message,
    /the skill is the same/,
  );

  project.write({ "tables/SKILL.md": version("worse") });
  const comparison = await server.call("compare", {
    before: baseline.runId,
    after: (await server.finish("after")).runId,
  });
  assert.deepEqual(
    [comparison.hasRegressions, comparison.cases[0].caseID, comparison.cases.length],
    [true, "b", 3],
  );

  const gate = await server.finish("gate", { against: baseline.runId }, "gate");
  assert.deepEqual(
    [gate.exitCode, gate.message],
    [1, `regression against the version of run ${baseline.runId}, in b`],
  );
  const [worst] = (await server.call("results", { runId: gate.runId })).cases;
  assert.deepEqual(
    [worst.caseId, worst.with_skill.passes, worst.old_skill.passes],
    ["b", 0, worst.old_skill.runs],
  );
  const old = await server.call("results", { runId: gate.runId, caseId: "b", configuration: "old_skill" });
  assert.equal(old.answer, "right");
  await server.refuses(
    "gate",
    { path: "tables", idempotencyKey: "again", against: gate.runId },
    /kept no version/,
  );
});

test("a check that was weakened between two runs is no gain", async (t) => {
  const project = await evaluated(t, ["a"], () => false);
  const server = new ToolServer(project);
  const before = (await server.finish("before")).runId;
  project.write({ "tables/evals/cases/a.yaml": JSON.stringify(saying("a", "r")) });
  const after = await server.finish("after");
  assert.equal(after.status, "completed");
  const { verdict, summary, differences } = await server.call("compare", { before, after: after.runId });
  assert.deepEqual([verdict, summary.improvements, differences[0].part], ["undecided", 0, "judge"]);
});

test("no tool says more of holdouts than their totals", async (t) => {
  const project = await withHoldouts(t, 3, ({ holdout }) => holdout !== 2);
  project.write({ "../vault/tables/far.yaml": holdoutText(4) });
  const server = new ToolServer(project, ["--allow-execution", "--holdout-dir", "../vault"]);
  assert.equal((await server.call("run", { path: "tables", holdout: true })).holdouts, 4);
  const { runId, summary, uses, reports } = await server.finish("once", { holdout: true, against: "old" });
  assert.deepEqual(
    [summary.with_skill.passed, summary.old_skill.failed, uses, reports],
    [3, 1, 1, undefined],
  );
  assert.equal((await server.finish("once", { holdout: true, against: "old" })).uses, 1);
  assert.equal((await server.call("results", { runId })).cases, undefined);
  await server.refuses("results", { runId, caseId: "h2" }, /only totals/);
  await server.refuses("compare", { before: runId, after: runId }, /has no report/);
  await server.refuses(
    "start",
    { path: "tables", idempotencyKey: "one", holdout: true, cases: ["*2"] },
    /only totals/,
  );
  await server.refuses("validate", { path: "tables/evals/cases/h1.yaml" }, /h1\.yaml/);
  await server.refuses("lint", { path: "tables/evals/cases/h1.yaml" }, /no skill/);
  project.write({ "tables/evals/cases/h1.yaml": holdoutText(1, { expect: { [secret]: [] } }) });
  assert.match(
    (await server.call("validate", { path: "tables" })).findings[0].message,
    /a holdout cannot be used/,
  );
  await server.call("status");

  assert.doesNotMatch(server.process.stdout + server.process.stderr, new RegExp(`${secret}|share/hone`));
  assert.ok(!project.exists(".skilled-mcp"));
});
