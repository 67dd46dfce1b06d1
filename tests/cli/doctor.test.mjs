import assert from "node:assert/strict";
import { test } from "node:test";
import { runner, withoutNamespaces } from "../harness/running.mjs";

/** Its PATH has only the programs that the test writes in bin. */
async function checks(box) {
  const { json } = await box.finish(["doctor", "--json"], { env: { PATH: box.path("bin") } });
  return Object.fromEntries(json.checks.map((check) => [check.name, check]));
}

test("what is present is shown with its version, and no agent or model is started", async (context) => {
  const box = await runner(context);
  box.script("bin/node", "echo v22.1.0").script("bin/git", "echo git version 2.43.0");
  box.script("bin/claude", `: >${box.path("started")}`);
  const present = Object.values(await checks(box)).filter((check) => check.present);
  assert.deepEqual(Object.fromEntries(present.map(({ name, detail }) => [name, detail])), {
    sandbox: "commands can be confined",
    ollama: `scripted:latest at ${box.model.url}`,
    node: `22.1.0 at ${box.path("bin/node")}`,
    git: `2.43.0 at ${box.path("bin/git")}`,
    "claude-code": box.path("bin/claude"),
  });
  assert.ok(!box.exists("started"));
  assert.deepEqual(box.model.requests, []);
});

test("all that is missing comes with a way to get it, and is no failure", async (context) => {
  const box = await runner(context, [], { models: [] });
  box.launcher = withoutNamespaces;
  const found = await checks(box);
  for (const check of Object.values(found))
    assert.ok(!check.present && check.hint && check.neededFor, check.name);
  assert.match(found.sandbox.hint, /user namespaces.*--no-sandbox/);
  assert.match(found.ollama.hint, /ollama pull/);
  box.model.close();
  const { stdout } = await box.finish(["doctor"], { env: { PATH: box.path("bin") } });
  assert.match(stdout, /✖ ollama +Ollama does not answer at .*\n +needed for .*\n +install it from /);
});

test("a program that is too old or does not run is not counted", async (context) => {
  const box = await runner(context);
  box
    .script("bin/node", "echo v18.19.1")
    .script("bin/git", "")
    .write({ "bin/git": "\x7FELF for another machine" });
  const { node, git } = await checks(box);
  assert.deepEqual([node.present, git.present], [false, false]);
  assert.match(node.detail, /18\.19\.1 .* is too old/);
  assert.match(git.detail, /does not run/);
});

test("a password in Ollama's address is not shown", async (context) => {
  const box = await runner(context);
  box.env.OLLAMA_HOST = box.model.url.replace("//", "//me:hunter2@");
  assert.equal((await checks(box)).ollama.detail, `scripted:latest at ${box.model.url}`);
});
