// An action skill in `hone run` and `hone eval`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { providers, runner, shell } from "../harness/running.mjs";
import { call } from "../harness/scripted-model.mjs";

const source = `import { defineSkill, z } from "hone/sdk";
export default defineSkill({
  name: "sums",
  title: "Sums",
  description: "Adds numbers. Use when the user asks for a sum.",
  doc: "Run \\\`sums add --left 1 --right 2\\\`.",
  credentials: { token: { label: "Token", kind: "password", required: false } },
  actions: {
    add: {
      description: "Adds two numbers",
      params: z.object({ left: z.number().describe("The first"), right: z.number() }),
      execute: async ({ left, right }, { credentials }) => ({ sum: left + right, token: credentials.token }),
    },
  },
});
`;

for (const provider of providers) {
  test(`actions are tools, and the doc is in the instructions, on ${provider}`, async (context) => {
    const box = (await runner(context)).write({ "sums.ts": source });
    box.model.script = [
      call("sums__add", { left: 1, right: "x" }),
      call("sums__add", { left: 1, right: 2 }),
      "3",
    ];
    const { json } = await box.ask(["--model", `${provider}/scripted`, "--json"], { source: "sums.ts" });
    assert.match(box.sent.system, /Run `sums add --left 1 --right 2`/);
    const tool = box.sent.tools.find(({ name }) => name === "sums__add");
    assert.equal(tool.parameters.properties.left.description, "The first");
    assert.match(box.sent.toolResults[0], /right: Expected number/);
    assert.deepEqual(JSON.parse(box.sent.toolResults[1]), { sum: 3 });
    assert.deepEqual(json.activated, ["sums"]);
  });
}

test("the action gets its credential, and neither the model nor a command does", async (context) => {
  const box = (await runner(context)).write({ "sums/skill.ts": source });
  box.model.script = [call("sums__add", { left: 1, right: 2 }), shell("env"), "3"];
  await box.ask([], { source: "./sums", env: { HONE_SECRET_SUMS_TOKEN: "made-up-token-value" } });
  assert.deepEqual(JSON.parse(box.sent.toolResults[0]), { sum: 3, token: "[redacted]" });
  assert.doesNotMatch(box.sent.text, /made-up-token-value/);
});

test("a model that takes no tools cannot run one", async (context) => {
  const box = (await runner(context)).write({ "sums.ts": source });
  box.model.models = [{ name: "plain:latest", capabilities: ["completion"] }];
  await box.fails([], /does not support tools\nhint: actions are tools/, { source: "sums.ts" });
});

test("an evaluation gives the agent the built skill", async (context) => {
  const box = await runner(context);
  await box.finish(["new", "greeter", "--template", "actions"]);
  await box.finish(["eval", "validate", "greeter"]);
  box.write({ "greeter/skill.ts": source.replace('name: "sums"', 'name: "greeter"') });
  box.write({
    "greeter/evals/cases/typical-request.yaml":
      "input: { prompt: Add }\nexpect: { must_contain: ['\"sum\":3'] }",
  });
  const command = "node .agents/skills/greeter/scripts/main.mjs add --left 1 --right 2";
  box.model.script = [shell(command), ({ toolResults }) => toolResults[0].replaceAll(/\s/g, "")];
  await box.finish(["eval", "run", "greeter", "--include-case-name", "typical-*"]);
});
