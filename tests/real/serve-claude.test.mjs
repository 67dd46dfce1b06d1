// Real Claude Code, driven by the scripted model, uses skills through `hone serve`.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { program, Sandbox } from "../harness/sandbox.mjs";
import { call, scriptedModel } from "../harness/scripted-model.mjs";
import { Gateway, relayKey, someSkills, startApi } from "../harness/serving.mjs";
import { agentPath } from "../peers/agents.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

const servers = {
  async HTTP(box, env) {
    const agent = (await Gateway.start(box, { env })).allowing(
      "claude",
      "relay",
      "tables",
      "corner-shop.miscount",
    );
    return { type: "http", url: `${agent.url}/mcp`, headers: agent.headers };
  },
  stdio: (_box, env) => ({ command: program, args: ["serve", "--stdio", "skills"], env }),
};

for (const [way, serverFor] of Object.entries(servers)) {
  test(`over ${way}, it calls actions and activates a skill`, async (context) => {
    const box = new Sandbox(context).write(someSkills);
    const api = await startApi(context);
    box.write({ "mcp.json": JSON.stringify({ mcpServers: { hone: await serverFor(box, api.env) } }) });
    const model = await scriptedModel(context, [
      call("mcp__hone__relay_get", { path: "/from-claude" }),
      call("mcp__hone__activate_skill", { name: "tables" }),
      call("mcp__hone__corner-shop_miscount"),
      "All done.",
    ]);

    const env = {
      HOME: box.home,
      PATH: agentPath(box),
      ...model.env,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    };
    const args = [
      "-p",
      "Go.",
      "--mcp-config",
      "mcp.json",
      "--strict-mcp-config",
      "--allowedTools",
      "mcp__hone",
    ];
    const claude = promisify(execFile)(box.path("../agents/bin/claude"), args, {
      cwd: box.root,
      env,
      timeout: 120_000,
    });
    claude.child.stdin.end();
    assert.match((await claude).stdout, /All done/);

    const { toolResults, text } = model.requests.findLast(({ step }) => step === 3);
    assert.match(toolResults[0], /"path":"\/from-claude"/);
    assert.match(toolResults[1], /Follow references\/guide.md/);
    assert.match(toolResults[2], /"count":"three"/);
    assert.ok(!text.includes(relayKey));
    assert.equal(text.includes("mcp__hone__corner-shop_echo"), way === "stdio");
    assert.match(model.requests.find(({ tools }) => tools.length > 0).text, /- tables: Converts tables/);
  });
}
