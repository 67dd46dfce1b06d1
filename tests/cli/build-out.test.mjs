import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  assertZipMatches,
  below,
  contents,
  namesIn,
  printing,
  remove,
  runBuilt,
  skill,
  workspace,
} from "../harness/authoring.mjs";
import { Sandbox, skillText } from "../harness/sandbox.mjs";

const tool = (text) => skill("tool", { "src/main.ts": printing(text), "assets/a.txt": text });
const backupsOf = (box, options) =>
  box.hone(["build", "--out", "out", "--json"], { status: 0, ...options }).json.skills[0].backups;

describe("where output goes", () => {
  test("--out may be repeated, is made if absent, and takes the place of dist", (t) => {
    const box = workspace(t, tool("one"));
    box.hone(["build", "--out", "a/deep", "--out=~/skills", "--out", "a/deep/"], { status: 0 });
    for (const out of ["a/deep", "../home/skills"]) {
      assert.deepEqual(namesIn(box, out), ["tool", "tool.zip"]);
      assertZipMatches(box, `${out}/tool`);
    }
    assert.ok(!box.exists("dist"));
  });

  test("dist/NAME and its zip are replaced outright, and the rest of dist is left", (t) => {
    const box = workspace(t, {
      ...tool("one"),
      "dist/tool/stray.txt": "x",
      "dist/tool.zip": "x",
      "dist/mine.txt": "mine",
    });
    assert.equal(box.hone(["build"], { status: 0 }).stderr, "");
    assert.ok(!box.exists("dist/tool/stray.txt"));
    assertZipMatches(box, "dist/tool");
    assert.deepEqual(namesIn(box, "dist"), ["mine.txt", "tool", "tool.zip"]);
  });

  test("a skill built in its own folder does not ship its earlier output", (t) => {
    const box = new Sandbox(t).write(skill("notes"));
    for (const command of ["build", "pack", "build"]) box.hone([command], { cwd: "skills/notes", status: 0 });
    assert.deepEqual(box.list("skills/notes/dist"), ["notes.zip", "notes/SKILL.md"]);
  });

  test("with no workspace, copies under --out are not taken for more skills", (t) => {
    const box = new Sandbox(t).write(skill("notes"));
    backupsOf(box);
    const { skills } = box.hone(["build", "--out", "out", "--json"], { status: 0 }).json;
    assert.deepEqual(
      skills.map(({ source }) => source),
      ["skills/notes"],
    );
  });
});

describe("backups", () => {
  test("hone's own copy is replaced without one, even after it was run or browsed", (t) => {
    const box = workspace(t, tool("one"));
    assert.deepEqual(backupsOf(box), []);
    box.write({ ...tool("two"), "out/tool/.DS_Store": "x", "out/tool/scripts/__pycache__/a.pyc": "x" });
    assert.deepEqual(backupsOf(box), []);
    assert.equal(runBuilt(box, "out/tool"), "two");
  });

  test("--out dist replaces what a plain build wrote without one", (t) => {
    const box = workspace(t, tool("one"));
    box.hone(["build"], { status: 0 });
    assert.equal(box.write(tool("two")).hone(["build", "--out", "dist"], { status: 0 }).stderr, "");
  });

  test("a copy that hone did not write moves to a printed place that no agent reads", (t) => {
    const theirs = { "SKILL.md": skillText("tool"), "notes/mine.txt": "mine" };
    const box = workspace(t, { ...tool("one"), ...below("out/tool", theirs) });
    const [, backup] = box.hone(["build", "--out", "out"], { status: 0 }).stderr.match(/backup is (.*)/);
    assert.deepEqual(contents(box, backup), theirs);
    assert.ok(backup.startsWith(`${box.home}/.local/share/hone/`), backup);
    assert.deepEqual(namesIn(box, "out"), ["tool", "tool.zip"]);
    assert.ok(!box.exists("out/tool/notes"));
  });

  const edits = {
    "a changed file": (box) => box.write({ "out/tool/assets/a.txt": "eno" }),
    "an added file": (box) => box.write({ "out/tool/assets/mine.txt": "mine" }),
    "an added .env": (box) => box.write({ "out/tool/.env": "A=1" }),
    "an added link": (box) => box.link("out/tool/mine", "SKILL.md"),
    "broken frontmatter": (box) => box.write({ "out/tool/SKILL.md": "---\nname: [\n" }),
  };
  for (const [what, edit] of Object.entries(edits)) {
    test(`a copy with ${what} is backed up whole`, (t) => {
      const box = workspace(t, tool("one"));
      backupsOf(box);
      const built = contents(box, "out");
      const edited = contents(edit(box), "out/tool");
      assert.deepEqual(
        backupsOf(box).map(({ of, path }) => [of, contents(box, path)]),
        [["out/tool", edited]],
      );
      assert.deepEqual(contents(box, "out"), built);
    });
  }

  test("a zip that hone did not write is backed up, each time to a new place", (t) => {
    const box = workspace(t, tool("one"));
    const paths = ["first", "second"].map((text) => backupsOf(box.write({ "out/tool.zip": text }))[0].path);
    assert.deepEqual(
      paths.map((path) => box.read(path)),
      ["first", "second"],
    );
  });

  test("an edit is still saved after the cache was deleted", (t) => {
    const box = workspace(t, tool("one"));
    backupsOf(box);
    remove(box.write({ "out/tool/mine.txt": "mine" }), "../home/.cache");
    assert.equal(box.read(`${backupsOf(box)[0].path}/mine.txt`), "mine");
  });

  test("if no backup can be made, the copy stays", (t) => {
    const box = workspace(t, { ...tool("one"), "out/tool/SKILL.md": skillText("tool"), blocked: "a file" });
    const before = contents(box, "out");
    box.hone(["build", "--out", "out"], { env: { XDG_DATA_HOME: box.path("blocked") }, status: 2 });
    assert.deepEqual(contents(box, "out"), before);
  });
});

describe("the command stops, with nothing written, at", () => {
  const obstacles = [
    ["a folder that is no skill", "out", { "out/tool/thesis.txt": "mine" }, /in the way/],
    ["another skill", "out", { "out/tool/SKILL.md": skillText("other") }, /not a copy of the skill `tool`/],
    ["a file in the folder's place", "out", { "out/tool": "mine" }, /in the way/],
    ["a folder in the zip's place", "out", { "out/tool.zip/mine.txt": "mine" }, /in the way/],
    ["an --out that is a file", "out", { out: "mine" }, /out/],
    ["the folder of skills", "skills", {}, /source folder/],
    ["the skill's own folder", "skills/tool", {}, /source folder/],
    ["a folder inside another skill", "skills/first/assets", {}, /source folder/],
    ["the shared code", "shared/src", { "shared/src/index.ts": "" }, /source folder/],
    ["another copy of the sources", "out", skill("tool", { "src/main.ts": "" }, "out"), /source folder/],
    ["a clone of the skill", "out", skill("tool", { ".git/HEAD": "" }, "out"), /source folder/],
    [
      "another workspace's skills",
      "b/skills",
      { "b/hone.yaml": "", ...skill("tool", {}, "b/skills") },
      /source folder/,
    ],
  ];
  for (const [what, out, files, message] of obstacles) {
    test(what, (t) => {
      const box = workspace(t, { ...skill("first"), ...tool("one"), ...files });
      const before = contents(box, ".");
      assert.match(box.hone(["build", "--out", "fine", "--out", out], { status: 2 }).stderr, message);
      assert.deepEqual(contents(box, "."), before);
    });
  }
});

describe("links", () => {
  test("an --out that is a link is followed", (t) => {
    const box = workspace(t, { ...tool("one"), "real/mine.txt": "mine" }).link("out", "real");
    backupsOf(box);
    assert.deepEqual(namesIn(box, "real"), ["mine.txt", "tool", "tool.zip"]);
  });

  for (const [link, target, flags] of [
    ["out", "skills", ["--out", "out"]],
    ["out/notes", "../skills/notes", ["--out", "out"]],
    ["dist", "skills", []],
    ["dist/notes", "../skills/notes", []],
  ]) {
    test(`a link from ${link} to the sources stops the command`, (t) => {
      const box = workspace(t, skill("notes", { "evals/cases.yaml": "mine" })).link(link, target);
      assert.match(box.hone(["build", ...flags], { status: 2 }).stderr, /source folder/);
      assert.deepEqual(box.list("skills"), ["notes/SKILL.md", "notes/evals/cases.yaml"]);
    });
  }

  test("links in the output's place are replaced, not written through", (t) => {
    const box = workspace(t, { ...tool("one"), "mine/SKILL.md": skillText("tool"), "mine/data.zip": "mine" });
    const before = contents(box, "mine");
    for (const out of ["dist", "out"])
      box.link(`${out}/tool`, "../mine").link(`${out}/tool.zip`, "../mine/data.zip");
    box.hone(["build"], { status: 0 });
    assert.equal(backupsOf(box).length, 2);
    assert.deepEqual(contents(box, "mine"), before);
    assert.deepEqual(contents(box, "out"), contents(box, "dist"));
  });

  test("a dist that links elsewhere gets the care of --out", (t) => {
    const box = workspace(t, { ...tool("one"), "../home/skills/tool/thesis.txt": "mine" }).link(
      "dist",
      "../home/skills",
    );
    box.hone(["build"], { status: 2 });
    assert.deepEqual(box.list("../home/skills"), ["tool/thesis.txt"]);
  });
});

describe("interruptions", () => {
  const assets = (text) =>
    skill("big", Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`assets/${n}.txt`, text])));
  const versionsIn = (box) => Object.values(contents(box, "out/big/assets"));

  test("builds that run at once all succeed, with one whole copy and no backup", async (t) => {
    const box = workspace(t, assets("old"));
    backupsOf(box);
    box.write(assets("new"));
    const builds = Array.from({ length: 4 }, () => box.start(["build", "--out", "out"]));
    assert.deepEqual(await Promise.all(builds.map(({ exited }) => exited)), [0, 0, 0, 0]);
    assert.deepEqual(versionsIn(box), Array(200).fill("new"));
    assertZipMatches(box, "out/big");
    assert.deepEqual(namesIn(box, "out"), ["big", "big.zip"]);
    assert.ok(!box.exists("../home/.local/share/hone/backups"));
  });

  test("a build killed as it writes leaves a whole copy, and the next one tidies up", async (t) => {
    const box = workspace(t, assets("old"));
    backupsOf(box);
    box.write(assets("new"));
    const watcher = fs.watch(box.path("out"), () => build.stop("SIGKILL"));
    const build = box.start(["build", "--out", "out"]);
    await build.exited;
    watcher.close();
    const versions = versionsIn(box);
    assert.deepEqual(versions, Array(200).fill(versions[0]));

    backupsOf(box);
    assert.deepEqual(versionsIn(box), Array(200).fill("new"));
    assertZipMatches(box, "out/big");
    assert.deepEqual(namesIn(box, "out"), ["big", "big.zip"]);
  });

  test("a write that fails leaves the last good output", (t) => {
    const box = workspace(t, tool("one"));
    backupsOf(box);
    const good = contents(box, "out");
    box.write({ "skills/tool/assets/large.txt": "x\n".repeat(100_000) });
    assert.match(
      box.run("sh", ["-c", "ulimit -f 64; hone build --out out"], { status: 2 }).stderr,
      /too large/i,
    );
    assert.deepEqual(contents(box, "out"), good);
  });
});
