import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { createEnvironment, serveRelease } from "../peers/micromamba-releases.mjs";
import { peerProgram } from "../peers/programs.mjs";

test("a downloaded micromamba installs a program from conda-forge", async (context) => {
  const sandbox = new Sandbox(context).write({
    "environment.yml": "channels: [conda-forge]\ndependencies: [time=1.10]\n",
  });
  const release = await serveRelease(context, fs.readFileSync(peerProgram("micromamba")));
  // The machine's own proxy and certificate settings are needed to reach conda-forge.
  const { status, output } = await createEnvironment(sandbox, release, { ...process.env, ...sandbox.env });
  assert.equal(status, 0, output);
  assert.equal(release.requests.length, 2);
  assert.match(
    sandbox.run(sandbox.path("tools/env/bin/time"), ["--version"], { status: 0 }).output,
    /GNU Time/,
  );
  assert.ok(sandbox.exists("tools/packages/pkgs"), "the package cache is not beside the environment");
});
