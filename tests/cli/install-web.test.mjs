// Downloads, well-known indexes, find and use.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Project, serveFiles, sha256, tarball } from "../harness/installing.mjs";
import { skillText } from "../harness/sandbox.mjs";

const $schema = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";
const indexPath = "/.well-known/agent-skills/index.json";

/** A site with an index of version 0.2.0, from `{ name: bytes }`. */
function siteOf(artifacts) {
  const skills = Object.entries(artifacts).map(([name, bytes]) => ({
    name,
    type: typeof bytes === "string" ? "skill-md" : "archive",
    url: `../../files/${name}`,
    digest: `sha256:${sha256(bytes)}`,
  }));
  const files = Object.entries(artifacts).map(([name, bytes]) => [`/files/${name}`, bytes]);
  return { [indexPath]: JSON.stringify({ $schema, skills }), ...Object.fromEntries(files) };
}

test("an index is installed, checked against its digests, and updated by what is new", async (t) => {
  const box = new Project(t);
  const two = tarball({ "SKILL.md": skillText("two"), "é.md": "accent" });
  const files = {
    ...siteOf({ one: skillText("one"), two, forged: skillText("forged") }),
    "/files/forged": "other",
  };
  const { url, requests } = await serveFiles(t, files);
  assert.match(
    (await box.honeServed(["add", url, "-y"])).output,
    /skipped `forged`.*does not match its digest/,
  );
  assert.deepEqual(box.list(".agents/skills"), ["one/SKILL.md", "two/SKILL.md", "two/é.md"]);
  assert.equal(box.lock.skills.two.wellKnownDigest, `sha256:${sha256(two)}`);

  Object.assign(files, siteOf({ one: skillText("one", { body: "New.\n" }), two }));
  requests.length = 0;
  box.remove(".agents");
  await box.honeServed(["install"]);
  assert.equal(box.read(".agents/skills/one/SKILL.md"), skillText("one"));
  await box.honeServed(["update"]);
  assert.deepEqual(requests, [indexPath, "/files/one"]);
});

test("an older index works, its paths cannot leave, and a path never means the whole root", async (t) => {
  const box = new Project(t);
  const skills = [
    { name: "one", files: ["SKILL.md", "a b.md"] },
    { name: "bad", files: ["SKILL.md", "../x"] },
  ];
  const { url } = await serveFiles(t, {
    "/.well-known/skills/index.json": JSON.stringify({ skills }),
    "/.well-known/skills/one/SKILL.md": skillText("one"),
    "/.well-known/skills/one/a%20b.md": "spaced",
    [`/new${indexPath}`]: JSON.stringify({ $schema: "other", skills }),
  });
  await box.honeServed(["add", `${url}/docs`, "-y"], { status: 2 });
  assert.match((await box.honeServed(["add", `${url}/new`], { status: 2 })).output, /\$schema/);
  assert.match((await box.honeServed(["add", url])).output, /skipped `bad`.*leaves the skill/);
  assert.equal(box.read(".agents/skills/one/a b.md"), "spaced");
});

test("a SKILL.md, a zip and a tar are downloaded, within a limit", async (t) => {
  const box = new Project(t).write({ "../zipped/SKILL.md": skillText("zipped") });
  box.hone(["pack", "zipped"], { cwd: "..", status: 0 });
  const { url, requests } = await serveFiles(t, {
    "/SKILL.md": skillText("plain"),
    "/a.zip": fs.readFileSync(box.path("../dist/zipped.zip")),
    "/a.tar.gz": tarball({ "top/skills/tarred/SKILL.md": skillText("tarred") }),
  });
  const small = { status: 2, env: { SKILLS_DOWNLOAD_MAX_BYTES: "10" } };
  assert.match((await box.honeServed(["add", `${url}/a.zip`], small)).output, /over the limit/);
  for (const file of ["SKILL.md", "a.zip", "a.tar.gz"]) await box.honeServed(["add", `${url}/${file}`]);
  assert.deepEqual(box.installed, ["plain", "tarred", "zipped"]);
  requests.length = 0;
  await box.honeServed(["add", `${url}/a.zip`, "--offline"]);
  await box.honeServed(["add", `${url}/b.zip`, "--offline"], { status: 2 });
  assert.deepEqual(requests, []);
});

test("a token in an address reaches the server, and no file or message", async (t) => {
  const box = new Project(t);
  const { url, requests } = await serveFiles(t, { "/SKILL.md": skillText("one") });
  const secret = (path) => `${url.replace("//", "//me:hush-hush@")}${path}?token=hush-hush`;
  const results = [await box.honeServed(["add", secret("/SKILL.md"), "--json"])];
  for (const path of ["/absent.zip", "/absent.git", "/a b"])
    results.push(await box.honeServed(["add", secret(path)], { status: 2 }));
  results.push(box.hone(["add", "ssh://me:hush-hush@127.0.0.1:1/r"], { status: 2 }));
  assert.equal(requests[0], "/SKILL.md?token=hush-hush");
  assert.doesNotMatch(JSON.stringify([results.map(({ output }) => output), box.state()]), /hush-hush/);
});

test("find sends the query as text, and a failure is not an empty answer", async (t) => {
  const box = new Project(t);
  const skills = [
    { id: "o/r/a", name: "a\x1B[2J", source: "o/r", installs: 1 },
    { id: "o/r/b", name: "b", source: "o/r", installs: 2000 },
  ];
  const files = { "/api/search": JSON.stringify({ skills }) };
  const { url, requests } = await serveFiles(t, files);
  box.env.SKILLS_API_URL = url;
  const { stdout } = await box.honeServed(["find", "a&b", "c", "--owner", "o"]);
  assert.match(stdout, /^o\/r@b +2,000 installs\no\/r@a<U\+001B>/);
  assert.deepEqual(requests, ["/api/search?q=a%26b%20c&limit=20&owner=o"]);
  for (const [body, status] of [
    ['{"skills": []}', 1],
    ["<html>", 2],
    [undefined, 2],
  ]) {
    files["/api/search"] = body;
    await box.honeServed(["find", "a"], { status });
  }
});

test("use prints a prompt or starts an agent with it, and installs nothing", (t) => {
  const box = new Project(t).write({ "../bin/claude": '#!/bin/sh\nprintf "got %s" "$1"\nexit 7\n' });
  const { url } = box.repository();
  box.refuses(["use", url], /takes one skill/);
  const { stdout } = box.hone(["use", `${url}#@alpha`], { status: 0 });
  assert.ok(stdout.includes(`<SKILL.md>\n${skillText("alpha")}`));
  assert.equal(box.read(`${stdout.trim().split("\n").at(-1)}/references/guide.md`), "one\n");
  fs.chmodSync(box.path("../bin/claude"), 0o755);
  const env = { PATH: `${box.path("../bin")}:${box.env.PATH}` };
  assert.equal(
    box.hone(["use", url, "-s", "alpha", "-a", "claude-code"], { env, status: 7 }).stdout,
    `got ${stdout}`,
  );
  assert.deepEqual(box.list("."), []);
});
