// A project passes between hone and Vercel's `skills`, in both directions.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Project, twoSkills } from "../harness/installing.mjs";
import { repository, skillText } from "../harness/sandbox.mjs";
import { noReports, peerModule } from "../peers/programs.mjs";

const agents = ["-a", "codex", "claude-code"];
const awkwardNames = [
  "_a",
  "B.md",
  "b.md",
  "a-b",
  "a_b",
  "a/b",
  "Zebra",
  "é.md",
  "f.md",
  "日本.md",
  "10",
  "9",
];

function setUp(context) {
  const box = new Project(context);
  const source = box.repository({
    ...twoSkills,
    ...Object.fromEntries(awkwardNames.map((name) => [`skills/beta/${name}`, name])),
  });
  box.redirect("https://github.com/team/skills.git", source);
  box.write({ "../folder/skills/local/SKILL.md": skillText("local") });
  const start = ["--map-root-user", "--net", process.execPath, peerModule("skills/bin/cli.mjs")];
  const skills = (words, options) =>
    box.run("unshare", [...start, ...words], { env: noReports, status: 0, ...options });
  return { box, source, skills };
}

test("both tools write the same entries and files", (context) => {
  const { box, source, skills } = setUp(context);
  for (const [index, address] of [source.url, "team/skills#main", "../folder"].entries()) {
    const [theirs, ours] = [`../theirs-${index}`, `../ours-${index}`];
    box.write({ [`${theirs}/.keep`]: "", [`${ours}/.keep`]: "" });
    skills(["add", address, "-y", ...agents], { cwd: theirs });
    box.hone(["add", address, "-y", ...agents], { cwd: ours, status: 0 });
    assert.deepEqual(box.list(ours), box.list(theirs));
    const lock = JSON.parse(box.read(`${ours}/skills-lock.json`), (key, value) =>
      key === "hone" ? undefined : value,
    );
    assert.equal(`${JSON.stringify(lock, null, 2)}\n`, box.read(`${theirs}/skills-lock.json`));
  }
});

test("both tools put each agent's skills in the same folder", (context) => {
  const { box, skills } = setUp(context);
  const table = box.read(`${repository}/data/agents.yaml`);
  const ids = [...table.matchAll(/^([\w-]+):/gm)].map(([, id]) => id).filter((id) => id !== "promptscript");
  for (const scope of [[], ["-g"]]) {
    const [theirs, ours] = [skills, box.hone.bind(box)].map((tool, index) => {
      const folder = box.path(`../place-${index}${scope}`);
      box.write({ [`${folder}/.keep`]: "" });
      tool(["add", "../folder", "-y", ...scope, "-a", ...ids], {
        cwd: folder,
        env: { ...noReports, HOME: folder },
      });
      return box.list(folder).filter((path) => path.includes("skills/local"));
    });
    assert.ok(ours.length > 50);
    assert.deepEqual(ours, theirs);
  }
});

test("hone takes over a project of `skills`", (context) => {
  const { box, source, skills } = setUp(context);
  for (const address of ["team/skills", "../folder"]) skills(["add", address, "-y", ...agents]);
  box.hone(["verify"], { status: 0 });
  box.hone(["install", "--frozen"], { status: 0 });
  assert.equal(box.lock.skills.alpha.hone, undefined);
  source.commit({ "skills/alpha/new.md": "new" });
  box.refuses(["outdated"], /^✖ alpha has changed in team\/skills\n$/, 1);
  box.write({ ".agents/skills/local/notes.md": "mine" });
  box.refuses(["update"], /local does not match the hash in the lock/);
  assert.equal(box.read(".claude/skills/alpha/new.md"), "new");
  assert.deepEqual(box.lock.skills.beta.hone.agents, ["claude-code", "universal"]);
  box.remove(".agents/skills/local/notes.md");
  box.hone(["remove", "--all"], { status: 0 });
  assert.deepEqual(box.list("."), ["skills-lock.json"]);
});

test("`skills` takes over a project of hone, and hands it back", (context) => {
  const { box, source, skills } = setUp(context);
  box.add("team/skills", ...agents);
  const listed = skills(["list", "--json"]).json.map((skill) => `${skill.name} ${skill.source}`);
  assert.deepEqual(listed, ["alpha team/skills", "beta team/skills"]);
  skills(["add", "../folder", "-y", ...agents]);
  assert.equal(box.lock.skills.alpha.hone.commit, source.first);
  skills(["remove", "beta", "-y"]);
  source.commit({ "skills/alpha/new.md": "new" });
  box.remove(".agents");
  skills(["experimental_install"]);
  assert.equal(box.read(".claude/skills/alpha/new.md"), "new");
  assert.deepEqual(box.installed, ["alpha", "local"]);
  box.hone(["verify"], { status: 0 });
});

test("the global lock passes both ways", (context) => {
  const { box, source, skills } = setUp(context);
  const path = `${box.home}/.agents/.skill-lock.json`;
  box.add("team/skills@alpha", "-g", ...agents);
  skills(["add", "team/skills@beta", "-y", "-g", ...agents]);
  assert.deepEqual(
    skills(["list", "-g", "--json"]).json.map((skill) => skill.source),
    ["team/skills", "team/skills"],
  );
  box.hone(["verify", "-g"], { status: 0 });
  // With GitHub's API in reach, `skills` records the folder's tree instead.
  const lock = JSON.parse(box.read(path));
  lock.skills.beta.skillFolderHash = source.git("rev-parse", "HEAD:skills/beta");
  box.write({ [path]: JSON.stringify(lock) });
  source.commit({ "skills/beta/new.md": "new" });
  box.hone(["update", "-g"], { status: 0 });
  assert.equal(box.read(`${box.home}/.claude/skills/beta/new.md`), "new");
  assert.equal(JSON.parse(box.read(path)).skills.beta.installedAt, lock.skills.beta.installedAt);
});
