import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { repository, Sandbox } from "../harness/sandbox.mjs";
import { peerProgram } from "../peers/programs.mjs";

const page = fs.readFileSync(join(repository, "docs/ci.md"), "utf8");
const workflows = [...page.matchAll(/^```yaml\n([\s\S]*?)^```/gm)].map(([, text]) => text);

function actionlint(context, text, status) {
  const sandbox = new Sandbox(context).write({ "workflow.yml": text });
  return sandbox.run(peerProgram("actionlint"), ["workflow.yml"], { status }).output;
}

test("actionlint accepts each workflow in the docs, and would notice a slip", (context) => {
  assert.equal(workflows.length, 2);
  for (const text of workflows) actionlint(context, text, 0);
  assert.match(
    actionlint(context, workflows[0].replace("id: gate", "id: other"), 1),
    /"gate" is not defined/,
  );
});

test("the workflows use only flags that hone has", (context) => {
  const sandbox = new Sandbox(context);
  const commands = [...workflows.join("").matchAll(/hone (lint|eval \w+) (.*(?:\n +--.*)*)/g)];
  assert.equal(commands.length, 4);
  for (const [, command, rest] of commands) {
    const help = sandbox.hone([...command.split(" "), "--help"], { status: 0 }).stdout;
    for (const [flag] of rest.matchAll(/--[a-z-]+/g))
      assert.ok(help.includes(`${flag} `), `${command} ${flag}`);
  }
});
