import assert from "node:assert/strict";
import { test } from "node:test";
import { contents, namesIn, runBuilt, skill, workspace } from "../harness/authoring.mjs";
import { goodDescription, Sandbox } from "../harness/sandbox.mjs";

test("a new skill passes lint, has a passing test, and runs as its SKILL.md says", (t) => {
  const box = workspace(t);
  const { json } = box.hone(["new", "tables", "--description", goodDescription, "--json"], { status: 0 });
  assert.deepEqual(json, { ok: true, path: "skills/tables", files: box.list("skills/tables") });
  box.hone(["lint", "--strict"], { status: 0 });
  const { files } = box.hone(["test", "--json"], { status: 0 }).json;
  assert.ok(files.some(({ path, tests }) => path.endsWith(".test.ts") && tests[0].status === "passed"));
  box.hone(["build"], { status: 0 });
  assert.ok(
    box.read("dist/tables/SKILL.md").includes(runBuilt(box, "dist/tables", ["hello", "--name", "World"])),
  );
});

test("the placeholder description builds, with a warning", (t) => {
  const box = workspace(t);
  box.hone(["new", "tables"], { status: 0 });
  assert.match(box.hone(["build"], { status: 0 }).stderr, /warn\[placeholder\]/);
});

test("the plain template is instructions and a suite", (t) => {
  const box = workspace(t);
  box.hone(["new", "style", "--template", "plain", "--description", goodDescription], { status: 0 });
  box.hone(["lint", "--strict"], { status: 0 });
  assert.deepEqual(
    box.list("skills").filter((path) => !path.includes("/evals/")),
    ["style/SKILL.md"],
  );
  assert.match(box.hone(["eval", "validate"], { status: 0 }).stdout, /: 2 cases\n$/);
});

test("names that YAML would read as something else, or that hone uses itself, work", (t) => {
  const box = workspace(t);
  const names = ["123", "1e3", "dist", "dot-files", "evals", "null", "shared", "skills", "src", "true"];
  for (const name of names) box.hone(["new", name], { status: 0 });
  const { skills } = box.hone(["build", "--json"], { status: 0 }).json;
  assert.deepEqual(
    skills.map(({ name }) => name),
    names,
  );
});

test("a description that YAML would misread is quoted", (t) => {
  const box = workspace(t);
  const quotings = [
    ["Tables: all # of them", '"Tables: all # of them"'],
    ['"Tables" and more', `'"Tables" and more'`],
    ["two\n---\nparts", '"two\\n---\\nparts"'],
    ["- 表格 {{name}}", '"- 表格 {{name}}"'],
    ["null", '"null"'],
  ];
  for (const [index, [description, quoted]] of quotings.entries()) {
    box.hone(["new", `s${index}`, "--template=plain", `--description=${description}`], { status: 0 });
    assert.equal(box.read(`skills/s${index}/SKILL.md`).split("\n")[2], `description: ${quoted}`);
  }
  box.hone(["build", "--no-lint"], { status: 0 });
});

test("a bad name or an overlong description makes nothing", (t) => {
  const box = workspace(t);
  for (const name of ["Tables", "a_b", "a--b", "a-", "../up", "a/b", "表格", "", "a".repeat(65)]) {
    assert.match(box.hone(["new", name], { status: 2 }).stderr, /the name .*\nhint: /);
  }
  assert.match(box.hone(["new", "a", "--description", "x".repeat(1025)], { status: 2 }).stderr, /1024/);
  assert.deepEqual(namesIn(box, "."), ["hone.yaml"]);
});

test("a skill that exists is left alone", (t) => {
  const box = workspace(t, skill("tables"));
  const before = contents(box, ".");
  assert.match(box.hone(["new", "tables"], { status: 2 }).stderr, /exists already/);
  assert.deepEqual(contents(box, "."), before);
});

test("it goes to the workspace's folder of skills, from any subfolder", (t) => {
  const box = workspace(t, { "hone.yaml": "skills: plugin/skills\n", "docs/notes.md": "" });
  const { stderr } = box.hone(["new", "tables", "--locale", "zh"], { cwd: "docs", status: 0 });
  assert.deepEqual(namesIn(box, "plugin/skills"), ["tables"]);
  assert.match(stderr, /English/);
});

test("outside a workspace it goes to the current folder, and still tests and builds", (t) => {
  const box = new Sandbox(t);
  box.hone(["new", "tables"], { status: 0 });
  box.hone(["test", "tables"], { status: 0 });
  box.hone(["build", "tables"], { status: 0 });
  assert.ok(box.exists("tables/SKILL.md") && box.exists("dist/tables/scripts/main.mjs"));
});

test("outdated editor types are renewed, unless the file is the user's", (t) => {
  const box = new Sandbox(t);
  box.hone(["init"], { status: 0 });
  const current = box.read("hone-env.d.ts");
  box.write({ "hone-env.d.ts": `${current.split("\n")[0]}\n` }).hone(["new", "one"], { status: 0 });
  assert.equal(box.read("hone-env.d.ts"), current);
  box.write({ "hone-env.d.ts": "// Mine\n" }).hone(["new", "two"], { status: 0 });
  assert.equal(box.read("hone-env.d.ts"), "// Mine\n");
});
