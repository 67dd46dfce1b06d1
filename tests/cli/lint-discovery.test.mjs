// Which skills `hone lint` finds, from which operands and folders.
import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import { describe, test } from "node:test";
import { lint, located, only } from "../harness/linting.mjs";
import { Sandbox, skillText } from "../harness/sandbox.mjs";

/** A sandbox with a good skill in each folder. */
function skillsIn(context, folders, files = {}) {
  const sandbox = new Sandbox(context).write(files);
  for (const folder of folders) sandbox.write({ [`${folder}/SKILL.md`]: skillText(basename(folder)) });
  return sandbox;
}

/** The names of the skills that were checked, in order. */
function checked(sandbox, args = [], options = {}) {
  const { skills, stats } = lint(sandbox, ["--stats", ...args], options);
  assert.equal(skills, stats.length);
  return stats.map(({ name }) => name);
}

const workspace = { "hone.yaml": "version: 1\n", "docs/a.md": "", "skills/one/references/a.md": "" };

describe("in a workspace", () => {
  const cases = {
    "no operand is every skill": [[], ".", ["one", "two"]],
    "no operand is every skill from a subfolder too": [[], "docs", ["one", "two"]],
    "a name": [["two"], "docs", ["two"]],
    "a path": [["skills/one"], ".", ["one"]],
    "a path with a last slash": [["skills/one/"], ".", ["one"]],
    "a dot inside a skill": [["."], "skills/one", ["one"]],
    "two dots below a skill": [[".."], "skills/one/references", ["one"]],
    "a SKILL.md": [["skills/two/SKILL.md"], ".", ["two"]],
    "any file of a skill": [["skills/one/references/a.md"], ".", ["one"]],
    "a folder of skills": [["skills"], ".", ["one", "two"]],
    "a skill named several ways is checked once": [
      ["one", "skills", "skills/one/SKILL.md"],
      ".",
      ["one", "two"],
    ],
    "a path outside the skills folder": [["drafts/three"], ".", ["three"]],
    "--cwd": [["--cwd", "skills/two", "."], ".", ["two"]],
  };

  for (const [title, [args, cwd, names]] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = skillsIn(t, ["skills/two", "skills/one", "drafts/three"], workspace);
      assert.deepEqual(checked(sandbox, args, { cwd }), names);
    });
  }

  test("hone.yaml may name another skills folder", (t) => {
    const sandbox = skillsIn(t, ["skills/one", "agent/two"], { "hone.yaml": "skills: agent\n" });
    assert.deepEqual(checked(sandbox), ["two"]);
  });

  test("a skill-kits workspace keeps its skills in packages/skills", (t) => {
    const sandbox = skillsIn(t, ["packages/skills/one", "drafts/two"], { ".skillkitrc.json": "{}" });
    assert.deepEqual(checked(sandbox), ["one"]);
    assert.deepEqual(checked(sandbox, ["one"], { cwd: "drafts" }), ["one"]);
  });
});

describe("with no workspace", () => {
  test("hidden folders of hosts are searched, and dependencies and build output are not", (t) => {
    const folders = [
      ".claude/skills/one",
      "plugins/a/skills/two",
      "node_modules/a/three",
      "dist/four",
      ".git/five",
    ];
    assert.deepEqual(checked(skillsIn(t, folders)), ["one", "two"]);
  });

  test("a skill's own folder gives its name, from inside it and below it", (t) => {
    const sandbox = skillsIn(t, ["one"], { "one/references/a.md": "" });
    for (const [args, cwd] of [
      [[], "one"],
      [["."], "one"],
      [["SKILL.md"], "one"],
      [[], "one/references"],
    ]) {
      assert.deepEqual(lint(sandbox, args, { cwd }), { skills: 1, findings: [] });
    }
  });

  test("a name finds an installed skill", (t) => {
    const sandbox = skillsIn(t, ["../home/.claude/skills/one", ".agents/skills/two"]);
    assert.deepEqual(checked(sandbox, ["one", "two"]), ["one", "two"]);
  });

  test("a skill and a link to it are one skill", (t) => {
    const sandbox = skillsIn(t, [".agents/skills/one"]).link(
      ".claude/skills/one",
      "../../.agents/skills/one",
    );
    assert.deepEqual(checked(sandbox), ["one"]);
  });

  test("a linked skill is known by the link's name", (t) => {
    const sandbox = skillsIn(t, ["store/one"]).link("skills/alias", "../store/one");
    assert.deepEqual(located(lint(sandbox, ["skills"])), [
      "skills/alias/SKILL.md:2:7 error name-matches-dir",
    ]);
  });

  test("a link to a skill's folder that leads nowhere is reported", (t) => {
    const sandbox = skillsIn(t, [".claude/skills/one"]).link(".claude/skills/two", "../../moved/two");
    const { findings } = lint(sandbox, [".claude/skills"]);
    assert.equal(findings.length, 1);
    assert.match(findings[0].path, /skills\/two/);
  });

  test("pages beside the skills are not skills", (t) => {
    const files = {
      "skills/README.md": skillText("readme"),
      "skills/notes.md": "# Notes\n",
      "docs/deep/skill.md": "# About\n",
    };
    assert.deepEqual(lint(skillsIn(t, ["skills/one"], files)), { skills: 1, findings: [] });
  });

  for (const name of ["Skill.md", "SKILL.MD", "SKILLS.md", "SKILL.md.txt"]) {
    test(`a skill saved as ${name} is found and told so`, (t) => {
      const sandbox = new Sandbox(t).write({ [`skills/one/${name}`]: skillText("one") });
      assert.deepEqual(located(lint(sandbox)), [`skills/one/${name}:1:1 error skill-file-name`]);
    });
  }

  test("skill.md is found in a category folder", (t) => {
    const sandbox = skillsIn(t, ["skills/one"], { "skills/office/two/skill.md": skillText("two") });
    assert.equal(only("skill-file-name", lint(sandbox)).findings.length, 1);
  });

  test("two skills named on the command line are compared", (t) => {
    const sandbox = skillsIn(t, ["skills/one"], { "skills/two/SKILL.md": skillText("one") });
    const report = only("name-duplicate", lint(sandbox, ["skills/one", "skills/two"]));
    assert.deepEqual(located(report), ["skills/two/SKILL.md:2:7 warn name-duplicate"]);
  });

  test("many skills are reported in order of path, the same each time", (t) => {
    const folders = Array.from({ length: 200 }, (_, index) => `skills/s${String(index).padStart(3, "0")}`);
    const sandbox = new Sandbox(t);
    for (const folder of folders) sandbox.write({ [`${folder}/SKILL.md`]: skillText("same") });
    const report = lint(sandbox);
    assert.deepEqual(
      only("name-matches-dir", report).findings.map(({ path }) => dirname(path)),
      folders,
    );
    assert.deepEqual(lint(sandbox), report);
  });
});

describe("nothing to check is not a pass", () => {
  const cases = {
    "a misspelt name": [["onr"], /onr[\s\S]*one/],
    "a path that does not exist": [["skills/none"], /skills\/none/],
    "a folder with no skill": [["docs"], /SKILL\.md/],
    "an empty operand": [[""], /does not exist/],
    "an unknown flag": [["--fixx"], /--fixx/],
  };

  for (const [title, [args, message]] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = skillsIn(t, ["skills/one"], workspace);
      const { stdout, stderr } = sandbox.hone(["lint", ...args], { status: 2 });
      assert.equal(stdout, "");
      assert.match(stderr, message);
      const { json } = sandbox.hone(["lint", "--json", ...args], { status: 2 });
      assert.equal(json.ok, false);
      assert.equal(typeof json.code, "string");
    });
  }
});

describe("other commands load a skill as leniently as hosts do", () => {
  const cases = {
    "a byte order mark": `\ufeff${skillText("one")}`,
    CRLF: skillText("one").replaceAll("\n", "\r\n"),
    "an unquoted colon": skillText("one", { description: "Use when: asked" }),
  };

  for (const [title, text] of Object.entries(cases)) {
    test(title, (t) => {
      const sandbox = new Sandbox(t).write({ ...workspace, "skills/one/SKILL.md": text });
      sandbox.hone(["build", "--no-lint"], { status: 0 });
      assert.match(sandbox.read("dist/one/SKILL.md"), /^---\r?\nname: one/);
    });
  }
});
