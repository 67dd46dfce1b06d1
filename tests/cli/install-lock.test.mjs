// install, verify, outdated, update and the cache.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { installedProject, Project } from "../harness/installing.mjs";
import { skillText } from "../harness/sandbox.mjs";

const guide = ".agents/skills/alpha/references/guide.md";
const newGuide = { "skills/alpha/references/guide.md": "two\n" };
const cacheOf = (box) => `${box.home}/.cache/hone/sources-1`;

describe("install", () => {
  test("restores the locked commit after the branch has moved, with no cache", (t) => {
    const { box, source } = installedProject(t);
    const lock = box.read("skills-lock.json");
    source.commit(newGuide);
    box.remove(".agents", ".claude", `${box.home}/.cache`);
    box.hone(["install", "--frozen"], { status: 0 });
    assert.equal(box.read(".claude/skills/alpha/references/guide.md"), "one\n");
    assert.equal(box.read("skills-lock.json"), lock);
  });

  test("follows a lock that a pull has changed", (t) => {
    const { box, source } = installedProject(t);
    source.commit(newGuide);
    box.write({ "../colleague/skills-lock.json": box.read("skills-lock.json") });
    box.hone(["update"], { cwd: "../colleague", status: 0 });
    box.write({ "skills-lock.json": box.read("../colleague/skills-lock.json") });
    box.hone(["install"], { status: 0 });
    assert.equal(box.read(guide), "two\n");
  });

  test("fails if the source does not give what the lock records", (t) => {
    const { box } = installedProject(t);
    box.editLock((lock) => Object.assign(lock.skills.alpha.hone.files, { "SKILL.md": "0".repeat(64) }));
    box.remove(".agents");
    box.refuses(["install"], /alpha: .* is not what the lock records/);
    assert.deepEqual(box.installed, ["beta"]);
  });

  test("--frozen fails rather than change an entry that pins nothing", (t) => {
    const { box, source } = installedProject(t);
    box.editLock((lock) => delete lock.skills.alpha.hone);
    source.commit(newGuide);
    const lock = box.read("skills-lock.json");
    box.refuses(["install", "--frozen"], /the lock would have to change for alpha/, 1);
    assert.equal(box.read("skills-lock.json"), lock);
    assert.equal(box.read(guide), "one\n");
  });

  test("fields that hone does not know are kept", (t) => {
    const { box, source } = installedProject(t);
    box.editLock(
      (lock) =>
        Object.assign(lock, { extra: [1] }).skills && Object.assign(lock.skills.alpha, { via: { a: 1 } }),
    );
    source.commit(newGuide);
    box.hone(["update"], { status: 0 });
    assert.deepEqual([box.lock.extra, box.lock.skills.alpha.via], [[1], { a: 1 }]);
  });
});

test("verify exits with 1 on drift, and names the files", (t) => {
  const { box } = installedProject(t);
  box.write({ ".agents/skills/alpha/__pycache__/x.pyc": "left by running it" });
  box.hone(["verify"], { status: 0 });
  box.write({ ".agents/skills/alpha/SKILL.md": "edited", ".agents/skills/alpha/notes.md": "mine" });
  box.remove(guide, ".claude/skills/beta");
  const { skills } = box.hone(["verify", "--json"], { status: 1 }).json;
  assert.deepEqual(
    skills.flatMap(({ drift }) => drift.map(({ change, path }) => `${change} ${path}`)),
    [
      "modified .agents/skills/alpha/SKILL.md",
      "added .agents/skills/alpha/notes.md",
      `deleted ${guide}`,
      "missing .claude/skills/beta",
    ],
  );
});

describe("outdated and update", () => {
  test("queries and dry runs write nothing, not even to the cache", (t) => {
    const { box, source } = installedProject(t);
    box.hone(["outdated"], { status: 0 });
    source.commit({ ...newGuide, "skills/gamma/SKILL.md": skillText("gamma") });
    const before = box.state();
    for (const name of ["outdated", "check"])
      box.refuses([name], /alpha has changed.*\n +modified references\/guide\.md\n$/, 1);
    box.refuses(["update", "--dry-run"], /alpha would be updated/, 0);
    box.refuses(["add", source.url, "-y", "--dry-run"], /gamma would be installed/, 0);
    box.refuses(["remove", "--all", "--dry-run"], /beta would be removed/, 0);
    box.hone(["cache", "list"], { status: 0 });
    assert.deepEqual(box.state(), before);
  });

  test("update shows what changed, and keeps every file of a skill at the root", (t) => {
    const box = new Project(t);
    const source = box.repository({ "SKILL.md": skillText("one"), "kept.md": "a", "old.md": "b" });
    box.add(source.url);
    const commit = source.commit({
      "SKILL.md": skillText("one", { body: "New.\n" }),
      "old.md": null,
      "new.md": "c",
    });
    assert.match(
      box.hone(["update"], { status: 0 }).stdout,
      /one updated \(\w{7} → \w{7}\).*\n +modified SKILL\.md\n +added +new\.md\n +deleted +old\.md/,
    );
    assert.deepEqual(box.list(".agents/skills/one"), ["SKILL.md", "kept.md", "new.md"]);
    assert.equal(box.lock.skills.one.hone.commit, commit);
  });

  test("a folder is updated like any other source", (t) => {
    const box = new Project(t).write({ "../source/one/SKILL.md": skillText("one") });
    box.add("../source");
    box.write({ "../source/one/more.md": "more" }).hone(["outdated"], { status: 1 });
    box.hone(["update"], { status: 0 });
    assert.equal(box.read(".agents/skills/one/more.md"), "more");
  });

  test("a skill that moved is followed, and one that has gone stays installed", (t) => {
    const { box, source } = installedProject(t);
    source.commit({ "skills/alpha": null, "skills/beta": null, "moved/b/SKILL.md": skillText("beta") });
    box.refuses(["update"], /alpha: .* no longer has this skill/);
    assert.equal(box.lock.skills.beta.skillPath, "moved/b/SKILL.md");
    assert.deepEqual(box.installed, ["alpha", "beta"]);
  });

  test("a source that cannot be reached is not taken for up to date", (t) => {
    const { box, source } = installedProject(t);
    source.vanish();
    assert.equal(box.hone(["outdated", "--json"], { status: 2 }).json.code, "UNREACHABLE");
  });
});

describe("cache", () => {
  test("a repeat install needs no source, and edits never reach the cache", (t) => {
    const { box, source } = installedProject(t);
    source.vanish();
    fs.appendFileSync(box.path(guide), "edited in place");
    box.remove(".agents");
    assert.equal(box.hone(["install"], { status: 0 }).stderr, "");
    assert.equal(box.read(guide), "one\n");
    assert.match(box.add(source.url).stderr, /using the copy in the cache/);
  });

  test("--offline never asks the source", (t) => {
    const { box, source } = installedProject(t);
    source.commit(newGuide);
    box.add(source.url, "--offline");
    assert.equal(box.read(guide), "one\n");
    box.hone(["cache", "clean"], { status: 0 });
    box.refuses(["add", source.url, "-y", "--offline"], /the cache does not have/);
  });

  test("cache list gives the address, commit, place, time and skills", (t) => {
    const { box, source } = installedProject(t);
    const [cached] = box.hone(["cache", "list", "--json"], { status: 0 }).json.sources;
    assert.deepEqual([cached.address, cached.revision], [source.url, source.first]);
    assert.deepEqual(
      cached.skills.map(({ folder }) => folder),
      ["skills/alpha", "skills/beta"],
    );
    assert.ok(box.exists(cached.place) && Date.parse(cached.fetchedAt) > 0);
    box.hone(["cache", "clean"], { status: 0 });
    assert.deepEqual(box.hone(["cache", "list", "--json"]).json.sources, []);
    box.hone(["verify"], { status: 0 });
  });

  test("damage to any file of it is mended", (t) => {
    const { box } = installedProject(t);
    for (const kind of [/\.pack$/, /\.idx$/, /HEAD$/, /config$/, /shallow$/, /refs\//, /\.sqlite$/]) {
      for (const command of ["install", "update"]) {
        for (const path of box.list(cacheOf(box)).filter((each) => kind.test(each))) {
          box.remove(`${cacheOf(box)}/${path}`);
          box.write({ [`${cacheOf(box)}/${path}`]: "damaged ".repeat(200) });
        }
        if (command === "install") box.remove(".agents");
        box.hone([command], { status: 0 });
        assert.equal(box.read(guide), "one\n");
      }
    }
    assert.equal(box.hone(["cache", "list", "--json"]).json.sources.length, 1);
  });

  test("one that cannot be written is done without", (t) => {
    const box = new Project(t);
    box.write({ [`${box.home}/.cache`]: "a file" }).add(box.repository().url);
    assert.deepEqual(box.installed, ["alpha", "beta"]);
  });
});
