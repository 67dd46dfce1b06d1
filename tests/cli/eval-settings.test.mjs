// The settings that a user of skilled already has.
import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluator, saying } from "../harness/evaluating.mjs";

const agent = 'echo "region=$REGION."';

test("the user's `env` is as if exported, and is still not the suite's until granted", async (context) => {
  const box = (await evaluator(context)).suite({ one: saying("Where?", "region=north.") }, { agent });
  box.write({ [`${box.home}/.config/skilled/config.yaml`]: "env: { REGION: north }\ntelemetry: {}" });
  await box.evaluate([], { status: 1 });
  await box.evaluate(["--env", "REGION"]);
  await box.evaluate(["--env", "REGION"], { env: { REGION: "south" }, status: 1 });
});

test("--config names another file, and a project's `env` is not read", async (context) => {
  const box = (await evaluator(context)).suite({ one: saying("Where?", "region=north.") }, { agent });
  box.write({ ".skilled.yaml": "env: { REGION: north }" });
  assert.match((await box.evaluate(["--env", "REGION"], { status: 2 })).stderr, /no such variable/);
  await box.evaluate(["--config", ".skilled.yaml", "--env", "REGION"]);
  assert.match((await box.evaluate(["--config", "absent.yaml"], { status: 2 })).stderr, /does not exist/);
});
