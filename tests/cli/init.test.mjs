import assert from "node:assert/strict";
import { test } from "node:test";
import { contents, runBuilt } from "../harness/authoring.mjs";
import { program, Sandbox } from "../harness/sandbox.mjs";

const manifestOf = (box, folder = ".") => JSON.parse(box.read(`${folder}/package.json`));

test("with no terminal and no install, a new workspace lints, tests, builds and runs", (t) => {
  const box = new Sandbox(t);
  box.hone(["init"], { status: 0 });
  box.hone(["lint", "--strict"], { status: 0 });
  const { files } = box.hone(["test", "--json"], { status: 0 }).json;
  assert.ok(files.some(({ path }) => path.startsWith("shared/")));
  assert.equal(box.hone(["build"], { status: 0 }).stderr, "");
  assert.equal(
    runBuilt(box, "dist/starter", ["hello", "--name", "世界"]),
    '{"ok":true,"greeting":"Hello, 世界!"}',
  );
  assert.ok(!box.exists("node_modules"));
});

test("it lists what it wrote: a guide, editor types, shared code and a skill", (t) => {
  const box = new Sandbox(t);
  const { json } = box.hone(["init", "deep/kit", "--json"], { status: 0 });
  assert.deepEqual(json, { ok: true, path: "deep/kit", files: box.list("deep/kit") });
  for (const file of ["AGENTS.md", "hone-env.d.ts", "tsconfig.json", ".gitignore", "shared/src/index.ts"]) {
    assert.ok(json.files.includes(file), file);
  }
  assert.doesNotMatch(Object.values(contents(box, "deep/kit")).join(), /\{\{\w+\}\}/);
});

test("the package scripts work through pnpm", (t) => {
  const box = new Sandbox(t);
  box.hone(["init"], { status: 0 });
  box.run("pnpm", ["new", "charts", "--template", "plain"], { status: 0 });
  box.run("pnpm", ["build", "charts"], { status: 0 });
  assert.ok(box.exists("dist/charts.zip"));
  for (const name of ["dev", "lint", "test"]) assert.equal(manifestOf(box).scripts[name], `hone ${name}`);
});

test("nothing depends on the npm package named hone, or suggests pnpm's own pack", (t) => {
  const box = new Sandbox(t);
  box.hone(["init"], { status: 0 });
  const { dependencies, devDependencies } = manifestOf(box);
  assert.deepEqual(Object.keys({ ...dependencies, ...devDependencies }), ["@types/node", "typescript"]);
  assert.doesNotMatch(Object.values(contents(box, ".")).join(), /pnpm pack|(npx|dlx) hone/);
});

test("the name comes from the folder, or from --name", (t) => {
  const box = new Sandbox(t);
  box.hone(["init", "My Skills"], { status: 0 });
  box.hone(["init", "技能"], { status: 0 });
  box.hone(["init", "other", "-n", "chosen", "--yes"], { status: 0 });
  assert.equal(manifestOf(box, "My Skills").name, "my-skills");
  assert.match(manifestOf(box, "技能").name, /^[a-z][a-z-]*$/);
  assert.equal(manifestOf(box, "other").name, "chosen");
  assert.match(box.hone(["init", "bad", "--name", "Bad Name"], { status: 2 }).stderr, /try `bad-name`/);
  assert.ok(!box.exists("bad"));
});

for (const folder of ["my skills", "team's-$kills(1)"]) {
  test(`the next step can be pasted into a shell, for the folder ${folder}`, (t) => {
    const box = new Sandbox(t);
    const [, enter] = box.hone(["init", folder], { status: 0 }).stdout.match(/^Next: (.*?) && /m);
    assert.equal(box.run("sh", ["-c", `${enter} && pwd`], { status: 0 }).stdout.trim(), box.path(folder));
  });
}

test("--locale is accepted with a note", (t) => {
  const { stderr } = new Sandbox(t).hone(["init", "--locale", "zh-CN"], { status: 0 });
  assert.match(stderr, /--locale .*English/);
});

test("a fresh clone is filled in, and its files are kept", (t) => {
  const own = {
    ".git/HEAD": "ref: refs/heads/main\n",
    "README.md": "Mine\n",
    LICENSE: "MIT\n",
    ".gitignore": "x\n",
  };
  const box = new Sandbox(t).write(own);
  assert.match(box.hone(["init"], { status: 0 }).stderr, /kept your README.md/);
  for (const [path, content] of Object.entries(own)) assert.equal(box.read(path), content);
  box.hone(["build"], { status: 0 });
});

test("a folder with other files, a workspace and a file are each refused untouched", (t) => {
  const box = new Sandbox(t).write({
    "used/notes.txt": "mine",
    "kit/hone.yaml": "version: 1\n",
    file: "mine",
  });
  const before = contents(box, ".");
  assert.match(box.hone(["init", "used"], { status: 2 }).stderr, /not empty: it has notes.txt/);
  assert.match(box.hone(["init", "kit"], { status: 2 }).stderr, /a workspace already\n.*hone new/);
  assert.match(box.hone(["init", "file"], { status: 2 }).stderr, /file/);
  assert.deepEqual(contents(box, "."), before);
});

test("it says so when the scripts would not find hone", (t) => {
  const { stderr } = new Sandbox(t).run(program, ["init"], { env: { PATH: "/nowhere" }, status: 0 });
  assert.match(stderr, /not on PATH/);
});
