import assert from "node:assert/strict";
import { test } from "node:test";
import { skillText } from "../harness/sandbox.mjs";
import { evaluated, expiredLogin, outage, version, withCases } from "../harness/verdicts.mjs";

const ids = ["csv", "tsv", "xls"];
const breaks = (broken) => (run) => run.id !== broken || run.version === "old";

const gate = (project, status, ...flags) =>
  project.finish(
    ["eval", "gate", "tables", ...(flags.includes("--against") ? [] : ["--against", "old"]), ...flags],
    { status },
  );

function git(project, ...words) {
  return project.run("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...words], { status: 0 })
    .stdout;
}

function commitAll(project) {
  git(project, "init", "-q", "-b", "main");
  git(project, "add", "-A");
  git(project, "commit", "-qm", "Save");
}

test("a version that passes is cleared without a run of the old one, with a bound on what was missed", async (context) => {
  const project = await evaluated(context, ids);
  const { stdout } = await gate(project, 0);
  assert.match(
    stdout,
    /no regression found against old\n.*at most 12 points\n {2}24 agent runs, 2,640 tokens/,
  );
  assert.ok(project.model.requests.every(({ text }) => text.includes("version-new")));
  const summary = project.readJson("tables-workspace/gate-1/gate.json");
  assert.ok(Math.abs(summary.mostMissedDrop - (1 - 0.05 ** (1 / 24))) < 1e-9);

  const { json } = await gate(project, 0, "--screen", "2", "--json");
  assert.deepEqual([json.ok, json.verdict, json.agentRuns], [true, "passed", 6]);
  assert.equal(json.report, project.path("tables-workspace/gate-2/result.json"));
});

test("a broken case is named, with a run of each version", async (context) => {
  const project = await evaluated(context, ids, breaks("tsv"));
  const { stdout } = await gate(
    project,
    1,
    "--screen",
    "2",
    "--format",
    "junit",
    "--format",
    "markdown",
    "--format",
    "html",
  );
  assert.match(stdout, /✖ tsv {2}old (\d+)\/\1, new 0\/\1\n.*right/);
  assert.match(stdout, /regression against old, in tsv\n/);
  const answerIn = (side) =>
    project.readJson(`${new RegExp(`${side}: (.*)`).exec(stdout)[1]}/trial.json`).result.response;
  assert.deepEqual([answerIn("new"), answerIn("old")], ["wrong", "right"]);
  assert.match(
    project.read("tables-workspace/gate-1/report.md"),
    /^## ❌ tables: regression against old, in tsv/,
  );
  assert.match(project.read("tables-workspace/gate-1/report.xml"), /tests="1" failures="1"[\s\S]*in tsv/);
  assert.match(project.read("tables-workspace/gate-1/report.html"), /regression against old, in tsv/);
});

test("the verdict is the same in parallel", async (context) => {
  const project = await evaluated(context, ids, breaks("xls"));
  const { json } = await gate(project, 1, "--parallelism", "8", "--json");
  assert.deepEqual(
    json.cases.map((each) => each.regression),
    [false, false, true],
  );
  assert.ok(json.evidence >= 20);
  assert.equal(json.mostMissedDrop, null);
});

test("a case that failed once by chance, or always did, is no regression in any report", async (context) => {
  const project = await evaluated(
    context,
    ids,
    ({ id, version, run }) => id !== "xls" && !(id === "csv" && version === "new" && run === 0),
  );
  const { stdout } = await gate(project, 0, "--format", "junit", "--format", "markdown");
  assert.match(stdout, /no regression found/);
  assert.match(project.read("tables-workspace/gate-1/report.xml"), /failures="0" errors="0"/);
  assert.match(project.read("tables-workspace/gate-1/report.md"), /^## ✅ tables: no regression found/);
  await project.finish([
    "eval",
    "report",
    "tables-workspace/gate-1",
    "--format",
    "junit",
    "--output-dir",
    "again",
  ]);
  assert.match(project.read("again/report.xml"), /failures="0" errors="0"/);
});

test("a decline over the whole suite is found", async (context) => {
  const many = Array.from({ length: 12 }, (_, index) => `case-${index}`);
  const project = await evaluated(
    context,
    many,
    ({ id, version, run }) => version === "old" || (run + many.indexOf(id)) % 4 !== 0,
  );
  const { json } = await gate(project, 1, "--json");
  assert.match(json.message, /spread over the suite/);
  assert.ok(json.cases.filter((each) => each.regression).length > 3);
});

test("an error now and then is made good, and an outage gives no verdict", async (context) => {
  const project = await evaluated(context, ids, ({ id, run }) => (id === "csv" && run === 1 ? outage : true));
  const blip = await gate(project, 0, "--json");
  assert.deepEqual([blip.json.agentRuns, blip.json.errors], [25, 1]);

  let left = 5;
  project.answer = () => (left-- > 0 ? true : outage);
  const { stdout } = await gate(project, 2, "--format", "junit");
  assert.match(stdout, /could not tell: \d+ of \d+ runs ended in an error\n.*the model is out/);
  assert.match(project.read("tables-workspace/gate-2/report.xml"), /failures="0" errors="1"/);
});

test("a suite that neither version passes gives no verdict", async (context) => {
  const { json } = await gate(await evaluated(context, ids, () => false), 2, "--screen", "1", "--json");
  assert.match(json.message, /neither version passed any run/);
  assert.equal(json.mostMissedDrop, null);
});

test("an expired login stops it at once", async (context) => {
  const project = await evaluated(context, ids, () => expiredLogin);
  const { json } = await gate(project, 2, "--json");
  assert.deepEqual([json.ok, json.verdict, json.agentRuns], [false, "undecided", 1]);
});

test("a budget that runs out first gives no verdict, and one that just lasts does", async (context) => {
  const project = await evaluated(context, ids);
  assert.match(
    (await gate(project, 2, "--max-tokens", "500")).stdout,
    /could not tell: 550 tokens are spent/,
  );
  assert.match((await gate(project, 2, "--max-runs", "23")).stdout, /needs more than 23 agent runs/);
  await gate(project, 0, "--max-runs", "24", "--max-tokens", "2640");
});

test("a git revision is the old version, under today's suite, and the repository is left alone", async (context) => {
  const project = await evaluated(context, ["csv"], breaks("tsv"));
  // `git archive` would leave the skill out.
  project.write({ "tables/SKILL.md": version("old"), ".gitattributes": "*.md export-ignore\n" });
  commitAll(project);
  withCases(project, ids).write({ "tables/SKILL.md": version("new") });
  git(project, "add", "tables/SKILL.md");
  const before = git(project, "status", "--porcelain");
  const { stdout } = await gate(project, 1, "--against", "main", "--screen", "1");
  assert.match(stdout, /regression against main \([0-9a-f]{7}\), in tsv/);
  assert.equal(git(project, "status", "--porcelain"), before);
  assert.deepEqual(project.list("../tmp"), []);
});

test("a skill at the top of its repository, gated from a git hook", async (context) => {
  const project = await evaluated(context, ids, breaks("csv"));
  project.write({ "tables/SKILL.md": version("old") });
  for (const words of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "Save"],
  ])
    git(project, "-C", "tables", ...words);
  project.write({ "tables/SKILL.md": version("new") });
  const env = { GIT_DIR: "tables/.git", GIT_INDEX_FILE: "tables/.git/index" };
  await project.finish(["eval", "gate", "tables", "--against", "HEAD", "--screen", "1"], { status: 1, env });
});

test("an unchanged skill passes with no run and no key, even if its suite changed", async (context) => {
  const project = await evaluated(context, ["csv"]);
  commitAll(project);
  withCases(project, ids);
  const words = ["eval", "gate", "tables", "--against", "HEAD", "--format", "markdown", "--format", "html"];
  const { stdout } = await project.finish(words, { env: { OPENAI_API_KEY: "" } });
  assert.match(stdout, /the skill is the same as in HEAD/);
  assert.deepEqual(project.model.visits, []);
  assert.match(project.read("tables-workspace/gate-1/report.md"), /^## ✅/);
});

test("a TypeScript skill is built from the revision's shared code and today's packages", async (context) => {
  const project = await evaluated(context, ids);
  project.write({
    "hone.yaml": "version: 1\n",
    ".gitignore": "node_modules\n",
    "node_modules/pad/index.js": "export const pad = (text) => ' ' + text;\n",
    "shared/word.ts": "export const word = 'one';\n",
    "tables/src/main.ts":
      "import { pad } from 'pad';\nimport { word } from '../../shared/word';\nconsole.log(pad(word));\n",
  });
  commitAll(project);
  assert.equal((await gate(project, 0, "--against", "main", "--json")).json.agentRuns, 0);
  project.write({ "shared/word.ts": "export const word = 'two';\n" });
  assert.equal((await gate(project, 0, "--against", "main", "--screen", "1", "--json")).json.agentRuns, 3);
});

test("a bad old version is refused before any run", async (context) => {
  const project = await evaluated(context, ids);
  const refusal = async (against) => (await gate(project, 2, "--against", against)).stderr;
  assert.match((await project.finish(["eval", "gate", "tables"], { status: 2 })).stderr, /--against/);
  assert.match(await refusal("main"), /`main` is no skill's folder, and git cannot be used/);
  project.write({ "old/SKILL.md": "No frontmatter.\n" });
  assert.match(await refusal("old/SKILL.md"), /old\/SKILL.md has no valid frontmatter/);

  git(project, "init", "-q", "-b", "main");
  project.write({ "other/SKILL.md": skillText("other") });
  git(project, "add", "other");
  git(project, "commit", "-qm", "Save");
  assert.match(await refusal("main"), /main \(\w{7}\) has no skill at tables/);
  assert.match(await refusal("origin/main"), /no commit of this repository[\s\S]*shallow clone/);
  assert.match(await refusal("main:other"), /no commit/);
  withCases(project, ids, { skills: [] });
  assert.match(await refusal("other"), /installs no skill/);
  assert.deepEqual(project.model.visits, []);
  assert.ok(!project.exists("tables-workspace"));
});

test("a gate's runs are not taken for samples of the suite", async (context) => {
  const project = await evaluated(context, ids);
  await gate(project, 0, "--screen", "1");
  assert.equal(project.readJson("tables-workspace/gate-1/result.json").statistics, null);
  const { stderr } = await project.finish(
    ["eval", "compare", "tables-workspace/gate-1", "tables-workspace/gate-1"],
    { status: 2 },
  );
  assert.match(stderr, /no fair sample/);
  const { json } = await project.runInto("tables-workspace", "--reuse", "--json");
  assert.ok(json.trials.every((trial) => !trial.reused));
});

test("Ctrl-C leaves the finished runs, no verdict and no checkout", async (context) => {
  const project = await evaluated(context, ids);
  commitAll(project);
  project.write({ "tables/SKILL.md": version("newer") });
  project.answer = ({ id }) => {
    if (id === "xls") run.child.kill("SIGINT");
    return id !== "xls" || { text: "", hang: true };
  };
  const run = project.launch(["eval", "gate", "tables", "--against", "main"]);
  assert.equal((await run.ended).status, 130);
  assert.ok(project.exists("tables-workspace/gate-1/tsv/with_skill/run-1/trial.json"));
  assert.ok(!project.exists("tables-workspace/gate-1/gate.json"));
  assert.deepEqual(project.list("../tmp"), []);
});
