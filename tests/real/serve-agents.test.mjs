// Real agents, driven by the scripted model, use skills through `hone serve`.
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

async function runAgent(box, model, [name, ...args], variables) {
  const env = { HOME: box.home, PATH: agentPath(box), PWD: box.root, ...model.env, ...variables };
  const running = promisify(execFile)(box.path("../agents/bin", name), args, {
    cwd: box.root,
    env,
    timeout: 120_000,
  });
  running.child.stdin.end();
  assert.match((await running).stdout, /All done/);
}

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
  test(`Claude Code, over ${way}, calls actions and activates a skill`, async (context) => {
    const box = new Sandbox(context).write(someSkills);
    const api = await startApi(context);
    box.write({ "mcp.json": JSON.stringify({ mcpServers: { hone: await serverFor(box, api.env) } }) });
    const model = await scriptedModel(context, [
      call("mcp__hone__relay_get", { path: "/from-claude" }),
      call("mcp__hone__activate_skill", { name: "tables" }),
      call("mcp__hone__corner-shop_miscount"),
      "All done.",
    ]);

    const args = [
      "-p",
      "Go.",
      "--mcp-config",
      "mcp.json",
      "--strict-mcp-config",
      "--allowedTools",
      "mcp__hone",
    ];
    await runAgent(box, model, ["claude", ...args], { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" });

    const { toolResults, text } = model.requests.findLast(({ step }) => step === 3);
    assert.match(toolResults[0], /"path":"\/from-claude"/);
    assert.match(toolResults[1], /Follow references\/guide.md/);
    assert.match(toolResults[2], /"count":"three"/);
    assert.ok(!text.includes(relayKey));
    assert.equal(text.includes("mcp__hone__corner-shop_echo"), way === "stdio");
    assert.match(model.requests.find(({ tools }) => tools.length > 0).text, /- tables: Converts tables/);
  });
}

const input = { path: "/from-agent" };

/** Each is set up for a gateway and a model, and gives its command and any variables. */
const others = {
  Codex: {
    step: call("mcp__hone.relay_get", input),
    setUp(box, gateway, model) {
      const settings = `model_provider = "scripted"
        model_providers.scripted = { name = "scripted", base_url = "${model.url}/v1", env_key = "OPENAI_API_KEY" }
        mcp_servers.hone = { url = "${gateway.url}/mcp", bearer_token_env_var = "TOKEN", required = true, default_tools_approval_mode = "approve" }`;
      box.write({ [`${box.home}/.codex/config.toml`]: settings });
      return [["codex", "exec", "--skip-git-repo-check", "-m", "scripted", "Go."], { TOKEN: gateway.token }];
    },
  },
  OpenCode: {
    step: call("hone_relay_get", input),
    setUp(_box, gateway, model) {
      const options = { baseURL: `${model.url}/v1`, apiKey: model.env.OPENAI_API_KEY };
      const settings = {
        provider: { scripted: { npm: "@ai-sdk/openai-compatible", options, models: { scripted: {} } } },
        mcp: { hone: { type: "remote", url: `${gateway.url}/mcp`, headers: gateway.headers, oauth: false } },
      };
      return [
        ["opencode", "run", "-m", "scripted/scripted", "Go."],
        { OPENCODE_CONFIG_CONTENT: JSON.stringify(settings) },
      ];
    },
  },
  "Qwen Code": {
    step: call("tool_call", { name: "mcp__hone__relay_get", arguments: input }),
    setUp(box, gateway) {
      const hone = { httpUrl: `${gateway.url}/mcp`, headers: gateway.headers, trust: true };
      box.write({ [`${box.home}/.qwen/settings.json`]: JSON.stringify({ mcpServers: { hone } }) });
      return [["qwen", "--auth-type", "openai", "-m", "scripted", "Go."], {}];
    },
  },
};

for (const [name, { step, setUp }] of Object.entries(others)) {
  test(`${name}, over HTTP, calls an action`, async (context) => {
    const box = new Sandbox(context).write(someSkills);
    const gateway = await Gateway.start(box, { env: (await startApi(context)).env });
    const model = await scriptedModel(context, [step, "All done."]);
    await runAgent(box, model, ...setUp(box, gateway.allowing("agent", "*"), model));
    assert.match(model.requests.flatMap(({ toolResults }) => toolResults).join(), /from-agent.*key/s);
  });
}
