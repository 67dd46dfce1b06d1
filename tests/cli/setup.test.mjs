// `hone setup`, the workflow that it installs, and the example that the tutorial uses.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { evaluator } from "../harness/evaluating.mjs";
import { ToolServer } from "../harness/improving.mjs";
import { program, repository, Sandbox, skillText } from "../harness/sandbox.mjs";

const folder = ".claude/skills/skilled-improve";
const setup = (box, flags = [], status = 0) =>
  box.hone(["setup", "--host", "claude-code", ...flags], { status });
const snapshot = (box) =>
  box.list(".").map((path) => [path, fs.statSync(box.path(path)).isFile() && box.read(path)]);

test("it installs a workflow that lints clean, and prints a registration that a shell reads rightly", (t) => {
  const box = new Sandbox(t).write({ "it's mine/.keep": "" });
  for (const [host, agent, skills] of [
    ["claude-code", "claude", ".claude"],
    ["codex", "codex", ".agents"],
  ]) {
    const { stdout } = box.hone(["setup", "--host", host, "--project", "it's mine"], { status: 0 });
    const words = box.run("sh", ["-c", `printf '%s\\n' ${stdout.match(/^ {2}(.* mcp add .*)/m)[1]}`]).stdout;
    assert.deepEqual(words.trim().split("\n"), [
      agent,
      "mcp",
      "add",
      "hone",
      "--",
      program,
      "mcp",
      "--workspace",
      box.path("it's mine"),
      "--allow-execution",
    ]);
    box.hone(["lint", "--strict", `it's mine/${skills}/skills/skilled-improve`], { status: 0 });
  }
  assert.match(box.hone(["setup"], { status: 2 }).stderr, /--host claude-code or --host codex/);
  assert.match(setup(box, ["--project", "absent"], 2).stderr, /there is no folder/);
});

test("an unedited copy is kept up to date and can be removed, even from a checkout with CRLF and no cache", (t) => {
  const box = new Sandbox(t);
  const change = (...flags) => setup(box, ["--json", ...flags]).json.change;
  assert.deepEqual([change("--remove"), change(), change()], ["absent", "installed", "unchanged"]);
  for (const path of box.list(".")) box.write({ [path]: box.read(path).replaceAll("\n", "\r\n") });
  fs.rmSync(join(box.home, ".cache"), { recursive: true, force: true });
  assert.deepEqual([change(), change("--remove")], ["unchanged", "removed"]);
  assert.deepEqual(box.list("."), []);

  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  const older = skillText("skilled-improve");
  const receipt = JSON.stringify({ version: 1, digest: sha256(`SKILL.md\0${sha256(older)}\0`) });
  box.write({ [`${folder}/SKILL.md`]: older, [`${folder}/.hone-setup.json`]: receipt });
  assert.equal(change(), "updated");
  assert.match(box.read(`${folder}/SKILL.md`), /Never weaken a check to pass/);
});

const edits = {
  "an edited file": (box) => box.write({ [`${folder}/SKILL.md`]: "mine" }),
  "an added file": (box) => box.write({ [`${folder}/notes.md`]: "mine" }),
  "a deleted file": (box) => fs.rmSync(box.path(folder, "references/cases.md")),
  "an added link": (box) => box.link(`${folder}/more`, "references"),
  "another tool's copy": (box) =>
    fs.rmSync(box.write({ [`${folder}/SKILL.md`]: "theirs" }).path(folder, ".hone-setup.json")),
  "a link to a copy": (box) => {
    fs.renameSync(box.path(folder), box.path("copy"));
    box.link(folder, "../../copy");
  },
};

for (const [name, edit] of Object.entries(edits)) {
  test(`${name} is neither overwritten nor removed`, (t) => {
    const box = new Sandbox(t);
    setup(box);
    edit(box);
    const before = snapshot(box);
    for (const flags of [[], ["--remove"]])
      assert.match(setup(box, flags, 2).stderr, /so it is left as it is/);
    assert.deepEqual(snapshot(box), before);
  });
}

test("a link cannot take the workflow out of the project", (t) => {
  const box = new Sandbox(t).write({ "../elsewhere/.keep": "" }).link(".claude", "../elsewhere");
  assert.match(setup(box, [], 2).stderr, /leads out of the project/);
  assert.deepEqual(box.list("../elsewhere"), [".keep"]);
});

test("the workflow names only tools and arguments that exist, and its suite validates", async (t) => {
  const project = await evaluator(t);
  setup(project);
  const server = new ToolServer(project);
  const { tools } = (await server.request("tools/list")).result;
  const known = tools.flatMap(({ name, inputSchema }) => [name, ...Object.keys(inputSchema.properties)]);
  const named = project.read(`${folder}/SKILL.md`).match(/(?<=`)(skilled_\w+|[a-z]+[A-Z]\w+)/g);
  assert.deepEqual(
    named.filter((name) => !known.includes(name)),
    [],
  );

  const [suite, subject] = project.read(`${folder}/references/cases.md`).match(/(?<=```yaml\n)[^`]+/g);
  project.write({ "tables/evals/eval.yaml": suite, "tables/evals/cases/day-31.yaml": subject });
  assert.deepEqual((await server.call("validate", { path: "tables" })).findings, []);
});

test("the example has 18 cases and 10 holdouts, none of which is in either version", (t) => {
  const box = new Sandbox(t);
  fs.cpSync(join(repository, "examples/refund-policy"), box.root, { recursive: true });
  const skill = "weak/refund-policy";
  for (const version of ["weak", "revised"]) {
    box.write({ [`${skill}/SKILL.md`]: box.read(`${version}/refund-policy/SKILL.md`) });
    box.hone(["lint", "--strict", skill], { status: 0 });
    const [{ cases, findings }] = box.hone(["eval", "validate", skill, "--json"], { status: 0 }).json.checked;
    assert.deepEqual([cases, findings], [18, []]);
    assert.match(
      box.hone(["eval", "run", skill, "--holdout", "--dry-run"], { status: 0 }).stdout,
      /10 holdouts, never used/,
    );
  }
});
