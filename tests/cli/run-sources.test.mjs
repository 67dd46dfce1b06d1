// Everything that SOURCE and FILE can be.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serveFiles, tarball, twoSkills } from "../harness/installing.mjs";
import { runner } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";

async function offered(box, source, ...flags) {
  await box.ask(flags, { source });
  return [...box.sent.system.matchAll(/<name>(.*)<\/name>/g)].map(([, name]) => name).join(" ");
}

async function sentFile(box, ...words) {
  await box.finish(["run", ...words]);
  return box.sent.text;
}

async function refused(box, words, pattern) {
  assert.match((await box.finish(["run", ...words], { status: 2 })).stderr, pattern);
}

test("a folder, its SKILL.md, or a folder of several", async (context) => {
  const box = (await runner(context)).write(twoSkills);
  for (const source of ["tables", "./tables/", "tables/SKILL.md", box.path("tables")])
    assert.equal(await offered(box, source), "tables");
  assert.equal(await offered(box, "skills"), "alpha beta");
  assert.equal(await offered(box, "skills", "--skill", "beta"), "beta");
  await box.fails(["--skill", "betta"], /beta/, { source: "skills" });
  await box.fails([], /no skill or folder named `absent`/, { source: "absent" });
  await box.fails([], /does not exist/, { source: "./absent" });
});

test("a name installed in the project or for the user", async (context) => {
  const box = await runner(context);
  const { url } = box.repository();
  box.add(url, "--skill", "alpha", "--agent", "claude-code");
  box.add(url, "--skill", "beta", "--agent", "claude-code", "--global");
  assert.equal(await offered(box, "beta"), "beta");
  assert.deepEqual(await box.results(["cat ~/skills/alpha/references/*"], [], { source: "alpha" }), [
    "one\n",
  ]);
});

test("a broken skill is an error alone or by name, and else is left out", async (context) => {
  const box = (await runner(context)).write({ ...twoSkills, "skills/bad/SKILL.md": "---\nname: bad\n---\n" });
  await box.fails([], /has no description\nhint: .*hone lint/, { source: "skills/bad" });
  await box.fails(["--skill", "bad", "--skill", "beta"], /has no description/, { source: "skills" });
  assert.match(
    (await box.ask([], { source: "skills" })).stderr,
    /left out: .*bad\/SKILL.md has no description/,
  );
  assert.equal(await offered(box, "skills"), "alpha beta");
});

test("a repository, whole or one skill of it, installs nothing", async (context) => {
  const box = await runner(context);
  box.redirect("https://github.com/owner/skills.git", box.repository());
  assert.equal(await offered(box, "owner/skills"), "alpha beta");
  assert.equal(await offered(box, "owner/skills@beta"), "beta");
  assert.equal(await offered(box, "owner/skills", "-s", "alpha"), "alpha");
  await box.fails([], /gamma/, { source: "owner/skills@gamma" });
  assert.deepEqual(box.list("."), ["tables/SKILL.md", "tables/references/guide.md"]);
});

test("what was fetched is used again until --refresh, and --offline needs no source", async (context) => {
  const box = await runner(context);
  const source = box.repository();
  await box.fails(["--offline"], /offline/, { source: source.url });
  assert.equal(await offered(box, source.url), "alpha beta");
  source.commit({ "skills/beta": null });
  assert.match((await box.ask([], { source: source.url })).stderr, /fetched a moment ago; --refresh/);
  assert.equal(await offered(box, source.url), "alpha beta");
  assert.equal(await offered(box, source.url, "--refresh"), "alpha");
  source.vanish();
  assert.equal(await offered(box, source.url, "--offline"), "alpha");
  await box.fails(["--refresh"], /error:/, { source: source.url });
});

test("an archive on disk is read anew each time, and one on the web once", async (context) => {
  const box = await runner(context);
  for (const name of ["alpha", "beta"]) {
    box.write({ "skill.tar.gz": tarball({ [`${name}/SKILL.md`]: skillText(name) }) });
    assert.equal(await offered(box, "skill.tar.gz"), name);
  }
  box.hone(["pack", "tables", "--out", "packed"], { status: 0 });
  assert.equal(await offered(box, `packed/${box.list("packed")[0]}`), "tables");
  const server = await serveFiles(context, { "/skills.tar.gz": tarball(twoSkills) });
  for (let runs = 0; runs < 2; runs++)
    assert.equal(await offered(box, `${server.url}/skills.tar.gz`), "alpha beta");
  assert.deepEqual(server.requests, ["/skills.tar.gz"]);
});

test("a TypeScript skill is built first, and its script runs in the sandbox", async (context) => {
  const box = await runner(context);
  box.remove("tables");
  box.hone(["init", "."], { status: 0 });
  const [help] = await box.results(["node ~/skills/starter/scripts/main.mjs --help"], [], {
    source: "starter",
  });
  assert.match(help, /hello/);
  assert.ok(!box.exists("dist"));
});

test("a prompt file is sent once as it is, with nothing around it", async (context) => {
  const text = "---\nname: a\n---\n/tables {{ x }} $HOME\r\n\n";
  const files = { "prompt.md": text, "more/review.txt": "Review." };
  const box = await runner(context);
  const source = box.repository(files);
  for (const place of [source.url, source.folder]) {
    assert.equal((await box.finish(["run", place])).stdout, "Done.\n");
    assert.deepEqual([box.sent.messages, box.sent.tools], [[{ role: "user", text }], []]);
    assert.equal(await sentFile(box, place, "more/review.txt", "-p", "This."), "Review.\nThis.");
    await refused(box, [place, "absent.md"], /no file `absent.md`\nhint: .*prompt.md, more\/review.txt/);
    await refused(box, [place, "../work/tables/SKILL.md"], /outside the source/);
  }
  assert.equal(await sentFile(box, `${source.folder}/more/review.txt`), "Review.");
  assert.equal(box.model.requests.length, 5);
});

test("with --skill, FILE is that skill's", async (context) => {
  const box = await runner(context);
  const source = box.repository(twoSkills);
  for (const place of [source.url, source.folder])
    assert.equal(await sentFile(box, place, "references/guide.md", "--skill", "alpha"), "one\n");
});

test("a source with neither a skill nor a prompt.md lists its candidates", async (context) => {
  const box = (await runner(context)).write({ "notes/a.md": "A", "notes/b.prompt": "B", "notes/c.png": "" });
  await refused(
    box,
    ["./notes"],
    /no SKILL.md, and no prompt.md\nhint: name one of its files: a.md, b.prompt\n/,
  );
});

test("a request that lacks its -p is not dropped", async (context) => {
  const box = await runner(context);
  for (const source of ["tables", "tables/SKILL.md", "tables/references/guide.md"])
    await refused(box, [source, "Align these rows."], /put -p before it/);
});

test("a prompt file as people save it is read, or the cause is named", async (context) => {
  const box = await runner(context);
  assert.equal(await sentFile(box.write({ "a/Prompt.MD": "\uFEFFCafé" }), "./a"), "Café");
  for (const [content, reason] of [
    [Buffer.from("\uFEFFCafé", "utf16le"), /is UTF-16/],
    [Buffer.from("Café", "latin1"), /is not UTF-8/],
    ["\uFEFF\r\n", /is empty/],
  ]) {
    await refused(box.write({ "b/prompt.md": content }), ["./b"], reason);
  }
});

test("a prompt file that links out of its source is not sent", async (context) => {
  const box = (await runner(context)).write({ private: "Private." });
  const source = box.repository({ "README.md": "" });
  box.link(`${source.folder}/prompt.md`, box.path("private"));
  source.commit({});
  for (const place of [source.url, source.folder]) await refused(box, [place], /does not lead to a file/);
});
