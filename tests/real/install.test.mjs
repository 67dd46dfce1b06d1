// An installed hone has to outlive the checkout and its toolchain.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runner } from "../harness/running.mjs";
import { repository, Sandbox } from "../harness/sandbox.mjs";
import { readZip } from "../peers/zipfile.mjs";

function installAndMove(sandbox) {
  const args = ["--install", join(repository, "build"), "--strip", "--prefix", sandbox.path("first")];
  sandbox.run("cmake", args, { status: 0 });
  fs.renameSync(sandbox.path("first"), sandbox.path("moved here"));
  return sandbox.path("moved here");
}

/** esbuild is linked statically, so the loader's log cannot show which copy ran. */
function recordEsbuildStarts(sandbox, prefix) {
  const esbuild = join(prefix, "lib/hone/esbuild");
  fs.renameSync(esbuild, `${esbuild}-itself`);
  const script = `#!/bin/sh\n: >"${sandbox.path("esbuild-ran")}"\nexec "$0-itself" "$@"\n`;
  fs.writeFileSync(esbuild, script, { mode: 0o755 });
}

test("an installed and moved hone builds a zip with nothing from the checkout", (context) => {
  const sandbox = new Sandbox(context);
  const prefix = installAndMove(sandbox);
  for (const file of sandbox.list(prefix)) {
    assert.ok(fs.realpathSync(join(prefix, file)).startsWith(prefix), `${file} links out of the prefix`);
  }
  recordEsbuildStarts(sandbox, prefix);

  fs.mkdirSync(sandbox.path("loader"));
  const env = { PATH: join(prefix, "bin"), LD_DEBUG: "libs", LD_DEBUG_OUTPUT: sandbox.path("loader/log") };
  sandbox.run("hone", ["init", "skills"], { env, status: 0 });
  sandbox.run("hone", ["build"], { cwd: "skills", env, status: 0 });
  assert.ok(sandbox.exists("esbuild-ran"), "the installed esbuild was not the one used");
  assert.ok(
    readZip(sandbox, "skills/dist/starter.zip")["starter/scripts/main.mjs"].content.includes("hello"),
  );

  // These open every library that installing needs. Nothing listens on the port.
  sandbox.write({ "skills/dist/starter/é.md": "" });
  for (const source of ["./skills/dist/starter.zip", "./skills/dist/starter"]) {
    sandbox.run("hone", ["add", source, "--force"], { env, status: 0 });
  }
  assert.match(sandbox.run("hone", ["add", "https://127.0.0.1:1/a.zip"], { env }).stderr, /not connect/);

  const log = sandbox
    .list("loader")
    .map((file) => sandbox.read(`loader/${file}`))
    .join("");
  assert.ok(!log.includes(`${repository}/`), "the loader searches the checkout for libraries");
  // Only the C library may come from the system: another machine need not have the rest.
  const loaded = [...log.matchAll(/calling init: (.*)/g)].map(([, path]) => path);
  assert.ok(
    loaded.some((path) => path.startsWith(prefix)),
    log,
  );
  const isGlibc = (path) => /\/(ld-linux-x86-64|lib(c|m|dl|rt|pthread|resolv))\.so/.test(path);
  assert.deepEqual(
    loaded.filter((path) => !path.startsWith(prefix) && !isGlibc(path)),
    [],
  );
});

test("an installed and moved hone runs a skill in the sandbox, where the checkout is gone", async (context) => {
  const box = await runner(context);
  const prefix = installAndMove(box);
  const gone = new Set([repository, fs.realpathSync(join(repository, ".toolchain"))]);
  const covers = [...gone].flatMap((folder) => ["--tmpfs", folder]);
  box.launcher = [
    join(prefix, "lib/hone/bwrap"),
    "--dev-bind",
    "/",
    "/",
    ...covers,
    join(prefix, "bin/hone"),
  ];
  const commands = ["cat ~/skills/tables/references/guide.md", `ls ${box.home}`, "cat /proc/1/comm"];
  const [guide, home, first] = await box.results(commands, [], { env: { PATH: "/usr/bin" } });
  assert.equal(guide, "Numbers go to the right.\n");
  assert.match(home, /No such file/);
  assert.equal(first, "hone\n", "later commands are not started from inside");
});

test("an installed hone runs a skill for an ordinary user", async (context) => {
  const box = await runner(context);
  box.write({ "../home/notes": "private" });
  box.launcher = [join(installAndMove(box), "bin/hone")];
  const user = process.getuid() || 65_534;
  if (process.getuid() === 0) {
    box.run("chown", ["-R", `${user}:${user}`, box.path("..")], { status: 0 });
    box.launcher.unshift("setpriv", `--reuid=${user}`, `--regid=${user}`, "--clear-groups");
  }
  const commands = [
    "id -u | tee made",
    `cat ${box.home}/notes`,
    "mkdir -p ~/a/b /tmp/c; chmod 0 ~/a/b ~/a /tmp",
  ];
  const [id, notes] = await box.results(commands, ["--workdir", "out"]);
  assert.equal(id, `${user}\n`);
  assert.match(notes, /No such file/);
  assert.equal(fs.statSync(box.path("out/made")).uid, user);
  assert.deepEqual(fs.readdirSync(box.path("../tmp")), []);
});
