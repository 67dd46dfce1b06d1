// What a command can see and change, and what the user can grant.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { serveFiles } from "../harness/installing.mjs";
import { runner, shell } from "../harness/running.mjs";
import { call } from "../harness/scripted-model.mjs";

const yesOrNo = (command) => `if (${command}) >/dev/null 2>&1; then printf yes; else printf no; fi`;

/** Asserts which commands succeed. They run in order. */
async function expectRights(box, flags, rights, options) {
  const commands = Object.keys(rights);
  const results = await box.results(commands.map(yesOrNo), flags, options);
  assert.deepEqual(Object.fromEntries(commands.map((command, at) => [command, results[at]])), rights);
}

test("neither commands nor file tools reach the home or the current folder", async (context) => {
  const box = await runner(context);
  for (const file of [`${box.home}/notes`, box.path("notes")]) {
    box.write({ [file]: "private words" });
    const results = await box.results([
      `cat ${file} /proc/*/root${file}; ln -s ${file} link`,
      ...[file, "link", `../../..${file}`].map((path) => call("read_file", { path })),
      ...[file, "link"].map((path) => call("write_file", { path, content: "changed" })),
    ]);
    assert.doesNotMatch(results.join(), /private words/);
    assert.equal(box.read(file), "private words");
  }
});

test("commands get only the stated variables, and those granted", async (context) => {
  const box = await runner(context);
  const env = { TZ: "UTC", GIVEN: "a b\n=c", OTHER: "made-up" };
  const commands = [
    "compgen -e | xargs",
    'printf "$GIVEN|$SET"',
    "cat /proc/*/environ /proc/*/cmdline | tr -d '\\0'",
  ];
  const [names, values, all] = await box.results(commands, ["--env", "GIVEN", "--env", "SET=x=y"], { env });
  assert.equal(names, "GIVEN HOME LANG PATH PWD SET SHLVL TMPDIR TZ\n");
  assert.equal(values, "a b\n=c|x=y");
  assert.doesNotMatch(all, /made-up/);
  await box.fails(["--env", "UNSET"], /no such variable is set/);
});

test("not even loopback is reached without --allow-net", async (context) => {
  const box = await runner(context);
  const server = await serveFiles(context, {});
  const connect = `exec 3<>/dev/tcp/127.0.0.1/${new URL(server.url).port}`;
  await expectRights(box, [], { [connect]: "no" });
  await expectRights(box, ["--allow-net"], { [connect]: "yes" });
});

test("the skill is read-only, less its credentials, even within the working folder", async (context) => {
  const box = await runner(context);
  box.write({ "tables/.env": "x", "tables/keys/a.pem": "x", "tables/.git/config": "x" });
  box.write({ "tables/clone/.git/objects/a": "x", "tables/clone/src/a": "" });
  fs.mkdirSync(box.path("skills"));
  fs.renameSync(box.path("tables"), box.path("skills/tables"));
  const flags = ["--workdir", ".", "--allow-read", "skills/tables/references"];
  for (const skill of ["~/skills/tables", "skills/tables"]) {
    const rights = {
      [`cat ${skill}/SKILL.md`]: "yes",
      [`echo >>${skill}/SKILL.md`]: "no",
      [`touch ${skill}/references/new`]: "no",
      [`touch ${skill}/keys/new`]: "no",
      [`grep -s x ${skill}/{.env,keys/a.pem,.git/config,clone/.git/objects/a} | grep x`]: "no",
      "mv skills moved": "no",
      "touch skills/new": "yes",
    };
    await expectRights(box, flags, rights, { source: "skills/tables" });
  }
  await box.fails(["--workdir", "skills/tables"], /the skill's own/, { source: "skills/tables" });
});

test("a grant opens what it names, and takes no right away", async (context) => {
  const box = (await runner(context)).write({
    "in/a": "a",
    "both/in/a": "a",
    "out/in/a": "a",
    file: "",
    other: "",
  });
  const reads = ["in", "both/in", "out", "out/in"].flatMap((path) => ["--allow-read", path]);
  await expectRights(box, [...reads, "--allow-write", "both", "--allow-write", "file", "--workdir", "out"], {
    "cat ../in/a": "yes",
    "touch ../in/b": "no",
    "cat ../other": "no",
    "touch ../both/in/b b in/b && echo new >../file": "yes",
  });
  assert.equal(box.read("file"), "new\n");
  await box.fails(["--allow-read", "absent"], /`--allow-read absent`: it does not exist/);
  await box.fails(["--allow-read", "/"], /cannot be given the whole of \//);
});

test("a grant through a link works under the name that the user gave", async (context) => {
  const box = (await runner(context)).write({ "../data/a": "a" });
  box.link("../data-link", "data").link("../work-link", "work");
  await expectRights(box, ["--allow-read", "../data-link/", "--workdir", "../work-link"], {
    [`cat ${box.path("../data-link/a")}`]: "yes",
    [`touch ${box.path("../data-link/b")}`]: "no",
    [`touch ${box.path("../work-link/b")}`]: "yes",
    [`touch ${box.path("../work-link/tables/b")}`]: "no",
  });
});

test("granting /tmp or /home leaves commands their own scratch folders", async (context) => {
  const box = await runner(context);
  await expectRights(box, ["--allow-read", "/tmp", "--allow-read", "/home"], {
    "mktemp && touch ~/a && cat ~/skills/tables/SKILL.md": "yes",
    "test -w /tmp": "no",
  });
});

test("/tmp on PATH does not bring the machine's own", async (context) => {
  const box = await runner(context);
  const options = { env: { PATH: "/tmp:/usr/bin", HOME: "/nonexistent", XDG_CACHE_HOME: box.path("cache") } };
  await expectRights(box, [], { mktemp: "yes", [`ls ${box.root}`]: "no" }, options);
});

test("stored keys stay hidden in a granted folder, whatever is renamed", async (context) => {
  const box = await runner(context);
  const keys = "providers:\n  openai: { api_key: stored-key }\n";
  box.write({
    "../home/dotfiles/config/hone/settings.yaml": keys,
    "../home/.skilled/credentials.yaml": keys,
    "../home/.local/share/hone/vault": keys,
    "../home/notes": "no stored-key",
  });
  box.link("../home/.config", "dotfiles/config");
  const search = "grep -rls stored-key .; true";
  const renames =
    "rm .config; for name in dotfiles/config dotfiles .skilled .local; do mv $name $name-2; done";
  // After a timeout, the sandbox is put together anew.
  const steps = [search, renames, shell("sleep 60", { timeout: 1 }), search];
  const results = await box.results(steps, ["--workdir", box.home]);
  assert.deepEqual([results[0], results[3]], ["./notes\n", "./notes\n"]);
});

test("toolchains in the home folder run, and what lies beside them is hidden", async (context) => {
  const box = await runner(context);
  const { home } = box;
  box.script(`${home}/.tool/v1/bin/tool`, 'cat "$(dirname "$(readlink -f "$0")")/../lib/data"');
  box.link(`${home}/.local`, "elsewhere").link(`${home}/elsewhere/bin/tool`, `${home}/.tool/v1/bin/tool`);
  box.script(`${home}/project/bin/serve`, "true");
  const hidden = [".tool/v1/token", "elsewhere/share/agent/login", "project/ssl/site.key", "project/.env"];
  box.write(Object.fromEntries([".tool/v1/lib/data", ...hidden].map((path) => [`${home}/${path}`, "x"])));
  const rights = Object.fromEntries(hidden.map((path) => [`cat ${home}/${path}`, "no"]));
  Object.assign(rights, { "tool && serve": "yes", [`touch ${home}/.tool/v1/bin/new`]: "no" });
  await expectRights(box, [], rights, { env: { PATH: `${home}/.local/bin:${home}/project/bin:/usr/bin` } });
});

test("a program on PATH may be reached through other links", async (context) => {
  const box = await runner(context);
  const { home } = box;
  box.script(`${home}/tool/v2/bin/tool`, "true");
  box.script(`${home}/tool/v2/bin/other`, "true");
  box.link(`${home}/tool/current`, "v2").link(`${home}/bin/tool`, "../tool/current/bin/tool");
  box
    .link(`${home}/links/other`, `${home}/tool/v2/bin/other`)
    .link(`${home}/bin/other`, `${home}/links/other`);
  await expectRights(box, [], { tool: "yes", other: "yes" }, { env: { PATH: `${home}/bin:/usr/bin` } });
});

test("a fresh working folder stays only if files are left in it", async (context) => {
  const box = await runner(context);
  await box.results(["touch ~/a /tmp/b; mkdir -p ~/locked/in; chmod 0 ~/locked"]);
  assert.deepEqual(fs.readdirSync(box.path("../tmp")), []);
  box.model.script = [call("write_file", { path: "made", content: "text" }), "Done."];
  const { json, stderr } = await box.ask(["--json"]);
  assert.ok(stderr.includes(`left files in ${json.workdir}\n`));
  assert.equal(box.read(`${json.workdir}/made`), "text");
  assert.equal(fs.statSync(json.workdir).mode & 0o777, 0o700);
});
