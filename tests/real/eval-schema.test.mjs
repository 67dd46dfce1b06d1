// The schema that editors get, as a real validator reads it.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { asking, criteria, evaluator, rules, saying } from "../harness/evaluating.mjs";
import { repository } from "../harness/sandbox.mjs";
import { requirePeer } from "../peers/programs.mjs";
import { initializedWorkspace } from "./support.mjs";

const Ajv = requirePeer("ajv");
const yaml = requirePeer("yaml");

const validatorOf = (box) =>
  new Ajv({ strictKeywords: true }).compile(box.hone(["eval", "schema"], { status: 0 }).json);

test("the schema takes the suite of a new skill, and the examples of the docs", (context) => {
  const box = initializedWorkspace(context);
  const isValid = validatorOf(box);
  const scaffolded = box.list("skills/starter/evals").map((path) => box.read(`skills/starter/evals/${path}`));
  const examples = [
    ...fs.readFileSync(join(repository, "docs/suites.md"), "utf8").matchAll(/^```yaml\n(.*?)^```/gms),
  ]
    .map(([, text]) => text)
    .filter((text) => /^(input|schema_version):/m.test(text));
  assert.ok(scaffolded.length >= 2 && examples.length >= 3);
  for (const text of [...scaffolded, ...examples])
    assert.ok(isValid(yaml.parse(text)), text + JSON.stringify(isValid.errors));
});

test("ajv and hone agree on what the schema allows", async (context) => {
  const box = await evaluator(context);
  const isValid = validatorOf(box);
  const cases = [
    [true, saying("a", 1.5)],
    [true, { ...saying("a"), notes: "only a warning" }],
    [true, asking("a", rules([{ tool_called: { name: "b", args: { c: [1] } } }]))],
    [true, asking("a", criteria(["b"], { pass_threshold: 1, context: { transcript: "omit" } }))],
    [false, { expect: {} }],
    [false, saying("a", null)],
    [false, asking("a", { expect: { must_have: ["b"] } })],
    [false, asking("a", { expect: { exit_code: 1.5 } })],
    [false, asking("a", { expect: { file_contains: [{ path: "b" }] } })],
    [false, asking("a", { constraints: { timeout_seconds: "60" } })],
    [false, asking("a", rules([{ turn_response_contains: { turn: 0, contains_all: ["b"] } }]))],
    [false, asking("a", criteria(["b"], { context: { transcript: "index" } }))],
    [false, asking("a", { context: { files: { b: ["c"] } } })],
  ];
  for (const [wanted, subject] of cases) {
    const { status } = box.suite({ a: subject }).hone(["eval", "validate", "tables"]);
    assert.deepEqual([isValid(subject), status === 0], [wanted, wanted], JSON.stringify(subject));
  }
});
