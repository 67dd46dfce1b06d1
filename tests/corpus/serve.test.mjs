// `hone serve` on the 22 public action skills. It calls none of their actions.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildClientSchema, getIntrospectionQuery, printSchema, validateSchema } from "graphql";
import { serve } from "../harness/serving.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { requirePeer } from "../peers/programs.mjs";

confineToLoopback();

const names = fs.readdirSync(process.env.CORPUS).filter((name) => name.startsWith("officeos-co+skill-"));
assert.equal(names.length, 22, "CORPUS must hold the 22 clones named officeos-co+skill-NAME");
const args = names.map((name) => fs.realpathSync(join(process.env.CORPUS, name)));

test("every action is a field of a valid schema, and a tool whose schemas compile", async (context) => {
  const gateway = await serve(context, {}, { args });
  assert.match(gateway.running.output, /serving 22 skills with 526 actions/);
  const schema = buildClientSchema((await gateway.graphql(getIntrospectionQuery())).data);
  assert.deepEqual(validateSchema(schema), []);
  assert.equal(Object.keys(schema.getMutationType().getFields()).length, 526);
  assert.match(printSchema(schema), /^ {2}githubActionsListRuns\(/m);

  const { tools } = (await gateway.mcp("tools/list")).result;
  assert.equal(tools.length, 527);
  const { fromJsonSchema } = requirePeer("@modelcontextprotocol/server");
  for (const { name, inputSchema, outputSchema } of tools.slice(1)) {
    assert.match(name, /^[\w-]{1,64}$/);
    for (const each of [inputSchema, outputSchema]) fromJsonSchema(each);
  }
});

test("--compact finds an action from a few words", async (context) => {
  const gateway = await serve(context, {}, { args: [...args, "--compact"] });
  for (const [query, tool] of [
    ["create jira issue", "jira_create_issue"],
    ["list GitLab projects", "gitlab_list_projects"],
    ["grafana folders", "grafana_list_folders"],
  ]) {
    const { matches } = JSON.parse((await gateway.tool("search", { query, limit: 3 })).text);
    assert.ok(
      matches.some(({ name }) => name === tool),
      `${query}: ${JSON.stringify(matches)}`,
    );
  }
});
