// Holdouts on the command line: kept out of sight, counted, and checked for change and leaks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { saying } from "../harness/evaluating.mjs";
import { holdoutPrompt, holdoutText, secret, withHoldouts } from "../harness/improving.mjs";
import { expiredLogin, version } from "../harness/verdicts.mjs";

const store = "../home/.local/share/hone/holdouts";
const useHoldouts = (project, flags = [], status = 0) =>
  project.evaluate(["--holdout", ...flags], { status });
const standing = async (project, status = 0) =>
  (await useHoldouts(project, ["--dry-run", "--json"], status)).json;
const filesWithSecret = (project, folder) =>
  project.list(folder).filter((path) => `${path}${project.read(`${folder}/${path}`)}`.includes(secret));

function assertDiscreet({ stdout, stderr }) {
  assert.doesNotMatch(stdout + stderr, new RegExp(secret));
}

test("ordinary runs, listings, dry runs and the gate neither run nor show a holdout", async (t) => {
  const project = await withHoldouts(t, 2);
  for (const words of [
    "run --baseline -v",
    "run --dry-run",
    "list-cases",
    "validate",
    "gate --against old",
    "regrade",
  ]) {
    const [command, ...flags] = words.split(" ");
    assertDiscreet(await project.finish(["eval", command, "tables", ...flags]));
  }
  assert.deepEqual(new Set(project.model.requests.map(({ prompt }) => prompt)), new Set(["a", "b"]));
  assert.deepEqual(filesWithSecret(project, "tables-workspace"), []);
  const chosen = await project.evaluate(["--include-case-name", `${secret}-1`], { status: 2 });
  assert.match(chosen.stderr, /no case matches/);
});

test("--holdout gives only totals, and keeps the trials outside the workspace", async (t) => {
  const project = await withHoldouts(t, 4, ({ holdout }) => holdout !== 2);
  const run = await useHoldouts(project, [], 1);
  assertDiscreet(run);
  assert.match(
    run.stdout,
    /3 of 4 holdout runs passed\n {2}with skill: 3 of 4 passed \(75%, 95% interval 19% to 99%\), 440 tokens/,
  );
  assert.match(run.stdout, /4 holdouts, used 1 time\n$/);
  assert.equal(project.model.requests.length, 4);
  assert.ok(filesWithSecret(project, ".").every((path) => path.startsWith("tables/evals/cases/")));
  assert.equal(project.list(store).filter((path) => path.endsWith("trial.json")).length, 4);
});

test("--against runs both versions in one use, and gives the paired difference", async (t) => {
  const project = await withHoldouts(t, 10, ({ version, holdout }) => version === "new" || holdout === 1);
  const run = await useHoldouts(project, ["--against", "old", "--iteration", "2", "--baseline", "--json"]);
  assertDiscreet(run);
  const { summary, uses, hint } = run.json;
  assert.deepEqual(
    Object.entries(summary).map(([arm, { passed, failed }]) => [arm, passed, failed]),
    [
      ["with_skill", 20, 0],
      ["old_skill", 2, 18],
      ["without_skill", 2, 18],
    ],
  );
  assert.equal(summary.old_skill.gainOverIt.value, 0.9);
  assert.match(hint, /^\+90 points against old \(95% interval \+\d+ to \+100\), so it is better$/);
  assert.equal(uses, 1);
});

test("uses are counted through edits and moves, and a change is noticed", async (t) => {
  const project = await withHoldouts(t, 3);
  assert.equal((await standing(project)).uses, 0);
  await useHoldouts(project);
  project.write({ "tables/evals/cases/h1.yaml": `# A comment changes nothing.\r\n${holdoutText(1)}` });
  assert.deepEqual((await standing(project)).warnings, []);

  project.write({
    "tables/evals/cases/h1.yaml": holdoutText(1, { expect: { must_contain: ["r"] } }),
    "tables/evals/cases/h2.yaml": holdoutText(9),
  });
  const second = await useHoldouts(project);
  assert.match(second.stdout, /3 holdouts, used 2 times in 2 versions/);
  assert.match(
    second.stderr,
    /used more than once[\s\S]*changed since their last use: 1 added, 1 edited, 1 removed/,
  );

  fs.mkdirSync(project.path("moved"));
  fs.renameSync(project.path("tables"), project.path("moved/tables"));
  assert.equal((await project.finish(["eval", "run", "moved/tables", "--holdout", "--json"])).json.uses, 3);
});

test("a holdout's text in the skill is noticed, however it is set", async (t) => {
  const project = await withHoldouts(t, 3);
  const chinese = "请把这张表格里所有的数字都向右对齐并且保留单位";
  project.write({ "tables/evals/cases/h3.yaml": holdoutText(3, { input: { prompt: chinese } }) });
  const leaksWith = async (text, status) => {
    project.write({ "tables/references/guide.md": text });
    return (await standing(project, status)).leaked.intoSkill;
  };
  assert.equal(await leaksWith(`There is a ${secret} ferry.`, 0), 0);
  assert.equal(await leaksWith(`> FERRY — **number** 7919\r\n> of “its” line; ${chinese.slice(0, 5)}`, 0), 0);
  assert.equal(await leaksWith(`> ${secret} FERRY — **number** 7919\r\n> of “its” line`, 1), 1);
  assert.equal(await leaksWith(`例如：${chinese.slice(2, 9)}，${chinese.slice(9)}。`, 1), 1);

  const run = await useHoldouts(project, [], 1);
  assertDiscreet(run);
  assert.match(run.stdout, /3 of 3 holdout runs passed[\s\S]*have leaked, so this shows nothing/);
  assert.match(run.stderr, /the skill has text from 1 holdout/);
});

test("wording that ordinary cases share is no leak, but a copy of a holdout is", async (t) => {
  const project = await withHoldouts(t, 1);
  const formula = "Answer as a table with one row for each item.";
  project.write({
    "tables/evals/cases/a.yaml": JSON.stringify(saying(`${formula} Apples.`, "right")),
    "tables/evals/cases/h1.yaml": holdoutText(1, { input: { prompt: `${formula} Pears.` } }),
    "tables/references/guide.md": formula,
  });
  assert.deepEqual((await standing(project)).leaked, { intoSkill: 0, intoCases: 0 });
  project.write({ "tables/evals/cases/b.yaml": JSON.stringify(saying(`${formula}\n pears.`, "right")) });
  assert.deepEqual((await standing(project, 1)).leaked, { intoSkill: 0, intoCases: 1 });
});

test("flags that would tell of single holdouts are refused", async (t) => {
  const project = await withHoldouts(t, 2);
  for (const flags of [
    "--include-case-name *1",
    "--exclude-case-name *1",
    "--shard 1/2",
    "--output-dir out",
    "--event-log log",
    "--format html",
    "-v",
    "--resume",
  ])
    assert.match((await useHoldouts(project, flags.split(" "), 2)).stderr, /does not go with --holdout/);
  assert.match(
    (await project.evaluate(["--against", "old"], { status: 2 })).stderr,
    /--against goes with --holdout/,
  );
  project.env.XDG_DATA_HOME = project.path("tables/data");
  assert.match((await useHoldouts(project, [], 2)).stderr, /cannot hide the holdouts' trials/);
  assert.equal(project.model.requests.length, 0);
});

test("a run that is cut short counts as a use and gives no totals; one that grades nothing does not count", async (t) => {
  const project = await withHoldouts(t, 3, () => expiredLogin);
  assert.match((await useHoldouts(project, [], 2)).stdout, /could not tell: .*invalid API key/);
  assert.equal((await standing(project)).uses, 0);

  project.answer = () => true;
  const { json } = await useHoldouts(project, ["--max-tokens", "1", "--json"], 2);
  assert.deepEqual([json.verdict, json.summary, json.uses], ["undecided", {}, 1]);

  project.answer = ({ id }) => id !== holdoutPrompt(2) || { status: 400, message: `cannot answer: ${id}` };
  const run = await useHoldouts(project, [], 2);
  assertDiscreet(run);
  assert.match(run.stdout, /1 holdout run ended in an error/);
});

test("a broken holdout stops no ordinary run, and is quoted only on request", async (t) => {
  const project = await withHoldouts(t, 1);
  const faults = [
    `holdout: true\ninput:\n  prompt: "${secret}\n`,
    holdoutText(1, { expect: { [secret]: [] } }),
    holdoutText(1, { judge: { type: "rule_based", success: [{ output_matches: { all: [`(${secret}`] } }] } }),
  ];
  for (const text of faults) {
    project.write({ "tables/evals/cases/h1.yaml": text });
    assertDiscreet(await project.evaluate());
    for (const run of [
      await useHoldouts(project, [], 2),
      await project.finish(["eval", "validate", "tables"], { status: 1 }),
    ]) {
      assertDiscreet(run);
      assert.match(
        run.stdout + run.stderr,
        /a holdout cannot be used[\s\S]*h1\.yaml|h1\.yaml[\s\S]*a holdout cannot be used/,
      );
    }
    const shown = await project.finish(["eval", "validate", "tables", "--holdout"], { status: 1 });
    assert.doesNotMatch(shown.stdout, /a holdout cannot be used/);
  }
});

test("holdouts may be kept outside the workspace, with their fixtures", async (t) => {
  const project = await withHoldouts(t, 0);
  project.write({
    "../vault/tables/one.yaml": JSON.stringify({
      ...saying(holdoutPrompt(1), "right"),
      context: { repo_fixture: "files" },
      expect: { files_exist: ["data.csv"] },
    }),
    "../vault/tables/files/data.csv": "1\n",
    "../vault/other/two.yaml": holdoutText(2),
  });
  assert.match((await useHoldouts(project, [], 2)).stderr, /has no holdouts/);
  assert.match((await useHoldouts(project, ["--holdout-dir", "../missing"], 2)).stderr, /there is no folder/);
  assert.match(
    (await useHoldouts(project, ["--holdout-dir", "../vault"])).stdout,
    /1 of 1 holdout run passed/,
  );
  project.write({ "tables/SKILL.md": `${version("new")}${holdoutPrompt(1)}` });
  await useHoldouts(project, ["--holdout-dir", "../vault", "--dry-run"], 1);
});
