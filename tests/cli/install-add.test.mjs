// Adding, listing and removing: discovery, layout and the locks.
import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import { bothAgents, installedProject, Project, sha256 } from "../harness/installing.mjs";
import { eventually, skillText } from "../harness/sandbox.mjs";

const offered = (box, source, ...words) =>
  box.hone(["add", source, "--list", "--json", ...words], { status: 0 }).json.skills.map(({ name }) => name);

describe("layout", () => {
  test("one copy, a relative link for each other agent, and a lock that pins the commit", (t) => {
    const { box, source } = installedProject(t);
    assert.equal(box.read(".agents/skills/alpha/references/guide.md"), "one\n");
    assert.equal(fs.readlinkSync(box.path(".claude/skills/alpha")), "../../.agents/skills/alpha");
    const { computedHash, ...entry } = box.lock.skills.beta;
    assert.equal(computedHash, sha256(`SKILL.md${skillText("beta")}`));
    assert.deepEqual(entry, {
      source: source.url,
      sourceUrl: source.url,
      sourceType: "git",
      skillPath: "skills/beta/SKILL.md",
      hone: {
        version: 1,
        commit: source.first,
        agents: ["claude-code", "universal"],
        files: { "SKILL.md": sha256(skillText("beta")) },
      },
    });
  });

  test("one agent gets the files directly, and a second turns them into a link", (t) => {
    const box = new Project(t);
    const { url } = box.repository();
    box.add(url, "-s", "ALPHA", "-a", "claude-code");
    assert.ok(fs.lstatSync(box.path(".claude/skills/alpha")).isDirectory() && !box.exists(".agents"));
    box.add(url, "-s", "alpha", "-a", "roo");
    for (const agent of [".claude", ".roo"])
      assert.ok(fs.lstatSync(box.path(agent, "skills/alpha")).isSymbolicLink());
    box.hone(["remove", "alpha", "-a", "claude-code"], { status: 0 });
    assert.deepEqual(box.list("."), [
      ".roo/skills/alpha/SKILL.md",
      ".roo/skills/alpha/references/guide.md",
      "skills-lock.json",
    ]);
    box.hone(["verify"], { status: 0 });
  });

  test("--copy makes no links, and executable bits are kept", (t) => {
    const box = new Project(t).write({ "../one/SKILL.md": skillText("My Tool!"), "../one/run.sh": "true\n" });
    fs.chmodSync(box.path("../one/run.sh"), 0o755);
    box.add("../one", "--copy", ...bothAgents);
    assert.ok(fs.lstatSync(box.path(".claude/skills/my-tool")).isDirectory());
    assert.ok(fs.statSync(box.path(".agents/skills/my-tool/run.sh")).mode & 0o100);
    assert.equal(box.lock.skills["My Tool!"].source, "../one");
  });

  test("every chosen agent can see the skill, though its folder is new or a link", (t) => {
    const box = new Project(t)
      .link(".claude/skills", "../.agents/skills")
      .link(".roo", "../elsewhere/deep/roo");
    box.add(box.repository().url, "-a", "claude-code", "roo", "windsurf", "codex");
    for (const agent of [".claude", ".roo", ".windsurf", ".agents"])
      assert.ok(box.exists(`${agent}/skills/alpha/SKILL.md`), agent);
    box.hone(["verify"], { status: 0 });
  });

  test("an agent that cannot be served is a failure", (t) => {
    const box = new Project(t).write({ ".roo": "a file" });
    box.refuses(["add", box.repository().url, "-y", "-a", "roo", "codex"], /\.roo/);
  });

  test("--global writes to the home, and to the global lock", (t) => {
    const box = new Project(t);
    const source = box.repository();
    box.redirect("https://github.com/team/skills.git", source);
    box.env.CLAUDE_CONFIG_DIR = `${box.home}/elsewhere`;
    box.add("team/skills@alpha", "-g", ...bothAgents);
    assert.ok(box.exists(`${box.home}/elsewhere/skills/alpha/SKILL.md`));
    const lock = JSON.parse(box.read(`${box.home}/.agents/.skill-lock.json`));
    assert.equal(lock.version, 3);
    assert.equal(lock.skills.alpha.skillFolderHash, source.git("rev-parse", "HEAD:skills/alpha"));
    assert.deepEqual(box.list("."), []);
  });

  test("dev --agent syncs to that agent's folder", async (t) => {
    const box = new Project(t).write({ "one/SKILL.md": skillText("one") });
    box.start(["dev", "one", "--agent", "windsurf"]);
    await eventually(() => box.exists(`${box.home}/.codeium/windsurf/skills/one/SKILL.md`), "the copy");
    box.refuses(["dev", "one", "--agent", "claud-code"], /did you mean `claude-code`/);
  });
});

describe("sources", () => {
  test("each spelling reaches the right ref and folder", (t) => {
    const box = new Project(t);
    const source = box.repository();
    source.git("checkout", "--quiet", "-b", "next");
    const next = source.commit({ "skills/gamma/SKILL.md": skillText("gamma") });
    source.git("branch", "with/slash");
    source.git("tag", "--annotate", "--message=Two", "v2");
    source.git("checkout", "--quiet", "main");
    for (const address of [
      "https://github.com/o/r.git",
      "https://gitlab.com/g/s/r.git",
      "git@example.com:o/r.git",
      "https://dev.azure.com/o/p/_git/r",
    ]) {
      box.redirect(address, source);
    }
    const all = ["alpha", "beta", "gamma"];
    for (const [spelling, names] of Object.entries({
      "o/r": ["alpha", "beta"],
      "github:o/r#next": all,
      "o/r/skills/beta": ["beta"],
      "https://github.com/o/r/tree/next/skills/gamma": ["gamma"],
      "https://github.com/o/r/blob/next/skills/gamma/SKILL.md": ["gamma"],
      "gitlab:g/s/r#v2": all,
      "https://gitlab.com/g/s/r/-/tree/next/skills/gamma": ["gamma"],
      "https://dev.azure.com/o/p/_git/r?path=/skills/gamma&version=GBnext": ["gamma"],
      "git@example.com:o/r.git#with%2Fslash": all,
      [`${source.url}#${next}`]: all,
      [`${source.url}#${next.slice(0, 8)}`]: all,
    })) {
      assert.deepEqual(offered(box, spelling), names, spelling);
    }
    box.add("o/r#v2@gamma");
    assert.deepEqual(box.installed, ["gamma"]);
    assert.equal(box.lock.skills.gamma.hone.commit, next);
    box.refuses(["add", "o/r#absent"], /has no branch, tag or commit `absent`/);
  });

  test("skills are found in the order of `skills`", (t) => {
    const box = new Project(t);
    const { url } = box.repository({
      "top/SKILL.md": skillText("top"),
      "skills/a/b/c/SKILL.md": skillText("deep"),
      "skills/twin/SKILL.md": skillText("top"),
      "skills/hidden/SKILL.md": skillText("hidden", { fields: "metadata:\n  internal: true\n" }),
      ".claude/skills/own/SKILL.md": skillText("own"),
      ".agents/skills/borrowed/SKILL.md": skillText("borrowed"),
      "skills-lock.json": '{"skills": {"borrowed": {}}}',
      ".claude-plugin/marketplace.json": '{"plugins": [{"source": "./plugins/one"}, {"source": "./../x"}]}',
      "plugins/one/skills/plugged/SKILL.md": skillText("plugged"),
      "far/away/SKILL.md": skillText("far"),
      "node_modules/x/SKILL.md": skillText("dependency"),
    });
    assert.deepEqual(offered(box, url), ["top", "deep", "own", "plugged"]);
    assert.deepEqual(offered(box, url, "--full-depth"), ["top", "deep", "own", "plugged", "far"]);
    assert.match(box.add(url, "-s", "hidden").stderr, /skills\/twin: the one in .*top has the same name/);
    assert.deepEqual(box.installed, ["hidden"]);
  });

  test("bad YAML is named with its line, and what hosts forgive is installed", (t) => {
    const box = new Project(t).write({
      "../source/bad/SKILL.md": "---\nname: bad\ndescription: x\ntags: [one\n---\n",
      "../source/loose/SKILL.md": skillText("loose", { description: "Use when: asked" }),
    });
    assert.match(box.add("../source").stderr, /bad\/SKILL\.md:\d+:\d+.*not valid YAML/);
    assert.deepEqual(box.installed, ["loose"]);
  });

  test("bytes come from git's objects, whatever would convert them", (t) => {
    const box = new Project(t);
    const { url } = box.repository({ "SKILL.md": skillText("one"), ".gitattributes": "* text eol=crlf\n" });
    box.run("git", ["config", "--global", "core.autocrlf", "true"], { status: 0 });
    box.add(url);
    assert.equal(box.read(".agents/skills/one/SKILL.md"), skillText("one"));
  });

  test("computedHash is that of `skills`, and what is left out does not upset verify", (t) => {
    const box = new Project(t).write({
      "../demo/LICENSE.txt": "c\n",
      "../demo/metadata.json": "{}\n",
      "../demo/references/a_b.md": "a\n",
      "../demo/references/a-b.md": "b\n",
      "../demo/scripts/run.sh": "d\n",
      "../demo/SKILL.md": "---\nname: demo\ndescription: Demo. # note\nlicense: MIT\n---\nBody\n",
    });
    box.add("../demo");
    assert.equal(
      box.lock.skills.demo.computedHash,
      "9ba1578e43120bdba740fb509f4c92c5f0df51bd728a07d465896a7f650003c2",
    );
    assert.ok(!box.exists(".agents/skills/demo/metadata.json"));
    box.hone(["verify"], { status: 0 });
  });

  test("without a terminal, several skills need a choice", (t) => {
    const box = new Project(t);
    const { url } = box.repository();
    box.refuses(["add", url], /has 2 skills\nhint: .*--skill/);
    box.refuses(["add", url, "-s", "alpah"], /did you mean `alpha`/);
    box.refuses(["add", url, "--dry-rn"], /unknown flag/);
    box.hone(["install", url, "--all"], { status: 0 });
    assert.deepEqual(fs.readdirSync(box.root).sort(), [".agents", ".claude", "skills-lock.json"]);
  });

  test("on a terminal, skills and agents are picked from lists", async (t) => {
    const box = new Project(t);
    const terminal = box.terminal(`hone add ${box.repository().url}`);
    await terminal.answer(/Which skills/, "\x1B[B \r");
    await terminal.answer(/For which agents/, "windsu \r");
    assert.equal(await terminal.exited, 0);
    assert.deepEqual(box.lock.skills.beta.hone.agents, ["claude-code", "universal", "windsurf"]);
    assert.deepEqual(box.installed, ["beta"]);
  });

  test("unbuilt source is copied, and the command that it gives builds it", (t) => {
    const box = new Project(t).write({
      "../one/SKILL.md": skillText("one"),
      "../one/src/main.ts": "console.log(1);\n",
    });
    const [, command] = box.add("../one").stderr.match(/not built.*`(hone build .*)`/);
    assert.ok(!box.exists(".agents/skills/one/scripts"));
    box.run("sh", ["-c", command], { status: 0 });
    assert.ok(box.exists(".agents/skills/one/scripts/main.mjs"));
  });
});

describe("list and remove", () => {
  test("list joins the folders with the lock", (t) => {
    const { box, source } = installedProject(t);
    box.write({
      ".claude/skills/mine/SKILL.md": skillText("mine"),
      "skills/authored/SKILL.md": skillText("authored"),
    });
    const skills = box.hone(["ls", "--json"], { status: 0 }).json;
    assert.deepEqual(
      skills.map(({ name, scope, agents, source }) => [name, scope, agents.join(), source]),
      [
        ["alpha", "project", "universal,claude-code", source.url],
        ["beta", "project", "universal,claude-code", source.url],
        ["mine", "project", "claude-code", null],
      ],
    );
    assert.doesNotMatch(box.hone(["list", "-a", "codex"]).stdout, /mine/);
  });

  test("remove takes the files, the links and the entry together, by name or by source", (t) => {
    const { box, source } = installedProject(t);
    box.hone(["remove", "alpha"], { status: 0 });
    assert.deepEqual(Object.keys(box.lock.skills), ["beta"]);
    box.refuses(["remove", "alpha"], /`alpha` is not in skills-lock\.json/);
    box.refuses(["remove"], /no skill was named/);
    box.hone(["rm", source.url], { status: 0 });
    assert.deepEqual(box.list("."), ["skills-lock.json"]);
    assert.deepEqual(box.lock.skills, {});
  });
});
