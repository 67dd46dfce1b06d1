import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { createEnvironment, serveRelease } from "../peers/micromamba-releases.mjs";

/** Stands in for a package manager, and records how it was called. */
const manager = (name, status = 0) => `#!/bin/sh\necho "${name} $*" >> calls\nexit ${status}\n`;

function installManager(sandbox, name, status) {
  sandbox.write({ [`bin/${name}`]: manager(name, status) });
  fs.chmodSync(sandbox.path("bin", name), 0o755);
}

function assertNothingRunnable(sandbox) {
  const isRunnable = (file) => fs.statSync(sandbox.path("tools", file)).mode & 0o111;
  assert.deepEqual(sandbox.list("tools").filter(isRunnable), []);
  assert.ok(!sandbox.exists("tools/micromamba"));
  assert.ok(!sandbox.exists("calls"), "the download was run");
}

test("with no package manager, micromamba is downloaded once and used", async (context) => {
  const sandbox = new Sandbox(context);
  const release = await serveRelease(context, manager("downloaded"));
  for (let run = 0; run < 2; run++) {
    const { status, output } = await createEnvironment(sandbox, release);
    assert.equal(status, 0, output);
  }
  const call = `downloaded create --yes --quiet --override-channels --channel conda-forge --prefix ${sandbox.path("tools/env")} --file environment.yml\n`;
  assert.equal(sandbox.read("calls"), call + call);
  assert.equal(release.requests.length, 2);
});

for (const [what, checksum, message] of [
  ["a wrong checksum", "0".repeat(64), /the checksum of .* is [\da-f]{64}, but its makers published 0{64}/],
  ["an empty checksum", "", /the checksum of/],
  ["a missing checksum", null, /could not download .*\.sha256; install micromamba/],
]) {
  test(`${what} stops the set-up and leaves nothing runnable`, async (context) => {
    const sandbox = new Sandbox(context);
    const release = await serveRelease(context, manager("downloaded"), checksum);
    const { status, output } = await createEnvironment(sandbox, release);
    assert.equal(status, 1, output);
    assert.match(output, message);
    assertNothingRunnable(sandbox);
  });
}

test("a refused download does not spoil the next try", async (context) => {
  const sandbox = new Sandbox(context);
  const damaged = await serveRelease(context, manager("damaged"), "0".repeat(64));
  assert.equal((await createEnvironment(sandbox, damaged)).status, 1);
  assert.equal((await createEnvironment(sandbox, await serveRelease(context, manager("sound")))).status, 0);
  assert.match(sandbox.read("calls"), /^sound create .*\n$/);
});

for (const [names, call] of [
  [["micromamba", "mamba", "conda"], /^micromamba create .*\n$/],
  [["mamba", "conda"], /^mamba env create .*\n$/],
  [["conda"], /^conda env create .*\n$/],
]) {
  test(`${names[0]} on PATH is preferred to a download`, async (context) => {
    const sandbox = new Sandbox(context);
    for (const name of names) installManager(sandbox, name);
    const release = await serveRelease(context, manager("downloaded"));
    const { status, output } = await createEnvironment(sandbox, release);
    assert.equal(status, 0, output);
    assert.match(sandbox.read("calls"), call);
    assert.deepEqual(release.requests, []);
  });
}

test("a package manager's failure fails the set-up", async (context) => {
  const sandbox = new Sandbox(context);
  installManager(sandbox, "micromamba", 3);
  const release = await serveRelease(context, manager("downloaded"));
  assert.equal((await createEnvironment(sandbox, release)).status, 3);
});
