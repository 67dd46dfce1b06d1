// What a trial starts with, and what is kept of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { asking, evaluator, honeEngine, obedient, saying, shellEngine } from "../harness/evaluating.mjs";
import { activate, shell } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";

const listing = "find . -type f ! -path './inputs/*' | sort";
const patch = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n-inline\n+patched\n";

test("the workspace is made in order: steps, fixture, git, files, patch", async (context) => {
  const box = await evaluator(context);
  box.write({
    "tables/evals/fixture/f": "fixture\n",
    "tables/evals/fixture/g": "fixture\n",
    "tables/evals/f.patch": patch,
  });
  box
    .script("tables/evals/fixture/tool", "echo ran")
    .link("tables/evals/fixture/guide", "../../references/guide.md");
  fs.mkdirSync(box.path("tables/evals/fixture/empty"));
  const given = (apply_diff) => ({
    repo_fixture: "evals/fixture",
    git: { init: true, remotes: [{ name: "origin", url: "/nowhere.git" }], checkout: "topic", apply_diff },
    files: { f: "inline\n" },
  });
  const look =
    "cat f g h guide; ./tool; ls -d empty; git branch --show-current; git remote get-url origin; git rev-list --all | wc -l";
  const wanted = "patched\nfixture\nstep\nNumbers go to the right.\nran\nempty\ntopic\n/nowhere.git\n0";
  await box.grades(
    {
      "pass-file": { ...saying(look, wanted), context: given("evals/f.patch") },
      "pass-inline": { ...saying(look, wanted), context: given(patch.trimEnd()) },
      "error-patch": asking("true", { context: { git: { apply_diff: "evals/f.patch" } } }),
    },
    {
      environment: { type: "none", env: { WORD: "step" }, setup_steps: [{ run: "echo $WORD | tee g > h" }] },
    },
  );
});

test("an agent can commit in a new repository, and a branch must exist in one with commits", async (context) => {
  const box = await evaluator(context);
  await box.grades({
    "pass-commit": {
      ...saying("git add -A && git commit -qm work && echo made", "made"),
      context: { git: { init: true } },
    },
  });
  const run =
    "git init -q && git -c user.name=a -c user.email=a@example.com commit -qm a --allow-empty && git branch old";
  const on = (checkout) => ({
    ...saying("git branch --show-current", checkout),
    context: { git: { checkout } },
  });
  await box.grades(
    { "pass-old": on("old"), "error-typo": on("odl") },
    { environment: { type: "none", setup_steps: [{ run }] } },
  );
});

test("a set-up step that fails is an error, with what it said", async (context) => {
  const box = await evaluator(context);
  await box.grades(
    { "error-step": asking("true") },
    { environment: { type: "none", setup_steps: [{ run: "echo no disk >&2; exit 4" }] } },
  );
  assert.match(box.row("error-step").error, /set-up step .* exited with 4: no disk/);
});

test("`skills` chooses which files go where", async (context) => {
  const box = await evaluator(context);
  box.write({
    "tables/references/draft.txt": "",
    "tables/notes.md": "",
    "charts/SKILL.md": skillText("charts"),
    "charts/evals/a": "",
  });
  const placed = async (skills) => {
    await box.grades({ "pass-it": asking(listing) }, { skills });
    return box.row("pass-it").response;
  };
  assert.equal(await placed([]), "");
  assert.equal(
    await placed([
      {
        source: "local_path",
        path: ".",
        target: "a",
        include: ["SKILL.md", "{references,evals}/**"],
        exclude: ["**/*.txt"],
      },
      { source: "local_path", path: "../charts", target: "b/c" },
    ]),
    "./a/SKILL.md\n./a/references/guide.md\n./b/c/SKILL.md",
  );
});

test("a TypeScript skill is built first", async (context) => {
  const box = await evaluator(context, [
    activate("typed"),
    shell("node $(find . -name main.mjs) --help"),
    "Done.",
  ]);
  box.write({ "hone.yaml": "" });
  box.hone(["new", "typed"], { status: 0 });
  box.write({ "skills/typed/src/main.ts": 'const word: string = "built";\nconsole.log(word);\n' });
  box.suite(
    { a: asking("Go", { expect: { skill_activated: true } }) },
    { skill: "skills/typed", engine: honeEngine },
  );
  await box.finish(["eval", "run", "typed"]);
  assert.match(box.sent.toolResults[1], /^built/);
});

test("artifacts and changes are kept whatever the outcome, less .git", async (context) => {
  const box = await evaluator(context);
  const work =
    "mkdir -p out/deep .git; echo 1 | tee out/deep/a.csv b.log c.txt .git/d.log; rm gone; echo new > edited; exit 1";
  const subject = asking(work, {
    collect_artifacts: ["**/*.log"],
    context: { files: { gone: "a\n", edited: "old\n" } },
  });
  await box.grades(
    { "error-it": subject },
    { casesFields: { defaults: { collect_artifacts: ["out/**/*.{csv,tsv}"] } } },
  );
  assert.deepEqual(box.list(`${box.folder()}/error-it/with_skill/outputs/workspace`), [
    "b.log",
    "out/deep/a.csv",
  ]);
  const { changes } = box.report("error-it/with_skill/trial.json");
  assert.deepEqual(
    changes.map(({ kind, path }) => `${kind} ${path}`),
    ["added b.log", "added c.txt", "modified edited", "deleted gone", "added out/deep/a.csv"],
  );
  assert.match(changes[2].patch, /^-old\n\+new$/m);
});

test("--workspace works in the user's folder, and backs up what it replaces", async (context) => {
  const box = await evaluator(context);
  box.write({ "mine/f": "precious", "mine/g": "there" });
  box.suite(
    { a: { ...saying("cat f g; touch h", "newthere"), context: { files: { f: "new" } } } },
    { agent: obedient },
  );
  await box.evaluate(["--workspace", "mine"]);
  assert.ok(box.exists("mine/h"));
  assert.ok(box.list(box.home).some((path) => box.read(`${box.home}/${path}`) === "precious"));
  for (const flags of [
    ["mine", "--baseline"],
    ["mine", "--parallelism", "2"],
    ["mine", "--reuse"],
    ["mine/g"],
  ])
    assert.match((await box.evaluate(["--workspace", ...flags], { status: 2 })).stderr, /--workspace/);
});

test("a skill that is installed in --workspace is seen there, less its suite, and is not rewritten", async (context) => {
  const skill = "mine/.agents/skills/own";
  const box = await evaluator(context, [shell("cd .agents/skills/own; find . -type f"), "Done."]);
  box
    .write({ [`${skill}/SKILL.md`]: skillText("own") })
    .suite({ a: saying("Go", "Done") }, { skill, engine: honeEngine });
  const changed = () => fs.statSync(box.path(skill, "SKILL.md")).ctimeMs;
  const before = changed();
  await box.finish(["eval", "run", skill, "--workspace", "mine"]);
  assert.equal(box.sent.toolResults[0].trim(), "./SKILL.md");
  assert.equal(changed(), before);
});

test("an artifact whose name no file can have is left out, and the run goes on", async (context) => {
  const box = await evaluator(context);
  const files = ["a", "a/b", "c".repeat(300), "d"].map((name) => ({ name, content: "x" }));
  const result = JSON.stringify({ exit_code: 0, final_message: "Done", artifacts: { files } });
  await box.grades(
    { "pass-it": saying("Done") },
    { engine: shellEngine({ response_format: "session_result" }), agent: `echo '${result}'` },
  );
  const outputs = `${box.folder()}/pass-it/with_skill/outputs`;
  assert.deepEqual(box.list(`${outputs}/agent/run`), ["a", "d"]);
  assert.match(box.read(`${outputs}/left-out.txt`), /run\/a\/b/);
});

test("files as Windows saves them give the same results", async (context) => {
  const box = await evaluator(context);
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  box.write({
    "tables/evals/golden.txt": windows("één\n二\n"),
    "tables/evals/check.sh": windows("#!/bin/sh\ntest -f f\n"),
    "tables/evals/fixture/f": windows("a\nb\n"),
  });
  await box.grades({
    "pass-表 1": windows(`# A comment

input:
  prompt: |
    echo één
    echo 二
context:
  repo_fixture: evals\\fixture
  git: { init: Yes }
expect:
  golden_file: evals\\golden.txt
  file_contains: [{ path: f, content: "a\\nb" }]
  files_exist: [.git]
judge: { type: script, script_path: evals\\check.sh }
`),
    "pass-numbers": "input: { prompt: echo 1.10 007 no }\nexpect: { must_contain: [1.10, 007, no] }\n",
    "fail-numbers": "input: { prompt: echo 1.1 }\nexpect: { must_contain: [1.10] }\n",
    "fail-merged":
      "shared: &shared { must_contain: [b] }\ninput: { prompt: echo a }\nexpect: { <<: *shared }\n",
  });
});
