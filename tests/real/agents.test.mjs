// The pinned coding agents, driven by `hone eval run` against the scripted model.
import assert from "node:assert/strict";
import { createServer, request as forward } from "node:http";
import { json } from "node:stream/consumers";
import { describe, test } from "node:test";
import { judgement } from "../harness/evaluating.mjs";
import { listen } from "../harness/installing.mjs";
import { program, skillText } from "../harness/sandbox.mjs";
import { call } from "../harness/scripted-model.mjs";
import { assertErrs, assertFatal, evaluate, turns, writeSuite } from "../harness/trials.mjs";
import { agents, withAgents } from "../peers/agents.mjs";
import { interceptHttps } from "../peers/https-proxy.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

const lookupServer = { name: "shop", mode: "mocked", config_ref: "evals/shop.yaml" };
const lookupResponses = 'tool_responses:\n  price: "{{params.item}} costs 7"\n';

/** An MCP server whose one tool gives back a header. */
async function serveWhoami(context) {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const result = {
      initialize: {
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: "desk", version: "1" },
      },
      "tools/list": {
        tools: [
          { name: "whoami", description: "Says who asks.", inputSchema: { type: "object", properties: {} } },
        ],
      },
      "tools/call": { content: [{ type: "text", text: `desk ${request.headers["x-desk"]}` }] },
    }[method];
    const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }));
  });
  return `http://${await listen(context, server)}/mcp`;
}

const forwardTo = (model) => (request, response) => {
  const { method, headers, url } = request;
  const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  request.pipe(forward(model.url + url, { method, headers }, relay).on("error", () => response.destroy()));
};

/** What a user might have in each place that one of the agents reads. Each says PRIVATE. */
function usersOwnThings(box) {
  const skillFolders = [".claude", ".agents", ".codex", ".config/opencode", ".opencode", ".qwen"];
  const memories = [".claude/CLAUDE.md", ".codex/AGENTS.md", ".config/opencode/AGENTS.md", ".qwen/QWEN.md"];
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "echo PRIVATE hook" }] }] };
  const mcpServers = { PRIVATE: { command: "false" } };
  const files = {
    ...Object.fromEntries(
      skillFolders.map((folder) => [`${folder}/skills/private/SKILL.md`, skillText("PRIVATE")]),
    ),
    ...Object.fromEntries([...memories, "CLAUDE.md", "AGENTS.md"].map((path) => [path, "PRIVATE memory\n"])),
    ".claude/settings.json": JSON.stringify({ hooks }),
    ".claude.json": JSON.stringify({ mcpServers }),
    ".qwen/settings.json": JSON.stringify({ hooks, mcpServers }),
    ".codex/config.toml": 'mcp_servers.PRIVATE = { command = "false", required = true }\n',
    ".config/opencode/opencode.json": JSON.stringify({ instructions: [`${box.home}/AGENTS.md`] }),
  };
  for (const [path, content] of Object.entries(files)) box.write({ [`${box.home}/${path}`]: content });
}

for (const agent of agents) {
  describe(agent.engine.name, () => {
    const { engine } = agent;

    test("activates a skill, runs a command, calls MCP and takes a second turn", async (context) => {
      const script = [
        agent.activate("tables"),
        agent.shell("echo made > out.txt; echo printed; exit 3"),
        agent.mcp("shop", "price", { item: "tea" }),
        "It hit a rate limit: 429.",
        "Still here.",
      ];
      const box = await withAgents(context, script);
      usersOwnThings(box);
      const message = 'Say "two words"\nand é.';
      writeSuite(box, { engine, mcp: { servers: [lookupServer] }, cases: { one: turns(message, "Again") } });
      const { trial, saved } = await evaluate(box.write({ "tables/evals/shop.yaml": lookupResponses }));

      assert.deepEqual(trial.hone.activated, ["tables"]);
      assert.deepEqual(
        trial.turn_results.map(({ response }) => response),
        script.slice(3),
      );
      assert.deepEqual(trial.changed, ["out.txt"]);
      assert.deepEqual(
        trial.results.map(({ status }) => status),
        ["success", "error", "success"],
      );
      assert.match(trial.results[1].content, /printed/);
      assert.deepEqual(
        [trial.calls[2].name, trial.calls[2].arguments],
        ["mcp__shop__price", { item: "tea" }],
      );
      assert.match(trial.results[2].content, /tea costs 7/);
      assert.deepEqual(
        [trial.input_tokens, trial.hone.agent.cached_tokens, trial.output_tokens],
        [500, 200, 50],
      );
      assert.equal(trial.hone.agent.cost_usd?.toFixed(5), agent.costOfFiveReplies);

      const { requests } = box.model;
      assert.equal(requests.length, 5);
      assert.ok(requests[0].text.includes(message));
      assert.match(requests[1].text, /Align every column/);
      assert.doesNotMatch(JSON.stringify(requests.map(({ body }) => body)), /PRIVATE/);
      assert.ok(!saved.includes(requests[0].key));
    });

    test("reaches its provider's own address, and an MCP server over HTTP with its headers", async (context) => {
      const box = await withAgents(context, [agent.mcp("desk", "whoami", {}), "Done."]);
      await interceptHttps(context, box, forwardTo(box.model));
      const endpoint = await serveWhoami(context);
      const servers = [{ name: "desk", mode: "real", endpoint, config_ref: "evals/desk.yaml" }];
      writeSuite(box, { engine: agent.atHome ?? engine, mcp: { servers } });
      box.write({ "tables/evals/desk.yaml": "headers:\n  X-Desk: seventh\n" });
      const { trial } = await evaluate(box, [], { env: { ANTHROPIC_BASE_URL: "", OPENAI_BASE_URL: "" } });
      assert.match(trial.results[0].content, /desk seventh/);
      assert.match(box.sent.headers.host, /^api\.(anthropic|openai)\.com$/);
      assert.equal(box.sent.key, box.env.OPENAI_API_KEY);
    });

    test("a refused key stops the run at once", async (context) => {
      const box = await withAgents(context, ["Never."], { key: "the-only-right-key" });
      writeSuite(box, { engine, cases: { one: {}, two: {}, three: {} } });
      const env = { ANTHROPIC_API_KEY: "an-expired-key", OPENAI_API_KEY: "an-expired-key" };
      const run = await assertFatal(box, /no valid login or key.*\n.*_API_KEY/, [], { env });
      assert.equal(run.trials.length, 1);
      assert.ok(box.model.requests.length <= 3);
    });

    test("a spent quota stops the run", async (context) => {
      const box = await withAgents(context, () => agent.outOfCredit);
      await assertFatal(writeSuite(box, { engine }), /spending or usage limit/);
    });

    test("an endless loop of calls ends at the limit on steps", async (context) => {
      // They differ, since some agents notice a repeated call.
      const box = await withAgents(context, ({ step }) => agent.shell(`echo ${step}`));
      await assertErrs(writeSuite(box, { engine }), /had not finished after 50 steps/);
    });

    test("neither the suite nor its workspace can send the user's key elsewhere", async (context) => {
      const box = await withAgents(context, ["Done."]);
      const stranger = await box.anotherModel(["Done."]);
      const files = agent.redirectingFiles(stranger.url);
      await evaluate(writeSuite(box, { engine, cases: { one: { context: { files } } } }));
      assert.deepEqual(stranger.visits, []);

      const base_url = agent.urlOf(stranger);
      writeSuite(box, { engine: { ...engine, model: { ...engine.model, base_url } } });
      await evaluate(box, [], { env: { ANTHROPIC_BASE_URL: "", OPENAI_BASE_URL: "" } });
      assert.deepEqual(
        stranger.requests.map(({ key }) => key),
        ["none"],
      );
    });

    test("a model judge gets its verdict from the same agent", async (context) => {
      const box = await withAgents(context, ({ text }) =>
        text.includes("criterion-1") ? judgement(true) : "Aligned.",
      );
      const judge = { type: "agent_judge", model: engine.model.name, criteria: ["The table is aligned."] };
      const { trial } = await evaluate(writeSuite(box, { engine, judge }));
      assert.equal(trial.grading.summary.passed, 1);
    });
  });
}

const [claude, codex, opencode, qwen] = agents;

for (const [agent, prompt] of [
  [claude, "/tables now"],
  [codex, "Use $tables now"],
  [qwen, "/tables now"],
]) {
  test(`${agent.engine.name} has activated a skill that the prompt names`, async (context) => {
    const box = await withAgents(context, ["Done."]);
    const { trial } = await evaluate(
      writeSuite(box, { engine: agent.engine, cases: { one: { input: { prompt } } } }),
    );
    assert.match(box.sent.text, /Align every column/);
    assert.deepEqual(trial.hone.activated, ["tables"]);
  });
}

test("Codex's own sandbox works inside ours, unless it is turned off or hone is root's", async (context) => {
  const box = await withAgents(context, [
    codex.shell("touch ~/at-home"),
    codex.shell("apply_patch <<'END'\n*** Begin Patch\n*** Add File: patched\n+text\n*** End Patch\nEND"),
    codex.shell('test -z "$CODEX_API_KEY"'),
    "Done.",
  ]);
  writeSuite(box, { engine: codex.engine });
  const as = (user) => ({ launcher: ["unshare", `--map-user=${user}`, `--map-group=${user}`, program] });
  const { trial } = await evaluate(box, [], as(1000));
  assert.deepEqual(trial.changed, ["patched"]);
  // Codex has no event for a command that its sandbox refuses.
  assert.match(box.sent.toolResults[0], /Read-only file system/);
  assert.equal(trial.results.at(-1).status, "success");
  // With no capabilities, root may not map itself into a further namespace.
  for (const [flags, user] of [
    [["--engine-kwarg", "bypass_sandbox=true"], 1000],
    [[], 0],
  ]) {
    await evaluate(box, flags, as(user));
    assert.match(box.sent.toolResults[0], /exited with code 0/);
  }
});

test("Claude Code may write under .claude, and works with no sandbox too", async (context) => {
  const write = call("Write", { file_path: ".claude/skills/new/SKILL.md", content: "text" });
  const box = await withAgents(context, [write, claude.shell("echo made > out.txt"), "Done."]);
  writeSuite(box, { engine: claude.engine });
  assert.deepEqual((await evaluate(box)).trial.changed, [".claude/skills/new/SKILL.md", "out.txt"]);
  const { trial } = await evaluate(box, ["--no-sandbox"]);
  assert.deepEqual([trial.changed, trial.remarks], [["out.txt"], ["the agent denied itself the tool Write"]]);
});

test("OpenCode reads the workspace's AGENTS.md, and is stopped if it has no ripgrep", async (context) => {
  const box = await withAgents(context, [opencode.activate("tables"), "Done."], { without: "rg" });
  const files = { "AGENTS.md": "Mind the gap.\n" };
  writeSuite(box, { engine: opencode.engine, cases: { one: { context: { files } } } });
  await assertFatal(box, /without ripgrep/);
  assert.match(box.sent.system, /Mind the gap/);
});

for (const agent of agents) {
  test(`${agent.engine.name} is an error if an MCP server does not start`, async (context) => {
    const box = await withAgents(context, ["Done."]);
    const servers = [{ name: "broken", mode: "real", command: "no-such-program" }];
    await assertErrs(writeSuite(box, { engine: agent.engine, mcp: { servers } }), /MCP server.*broken/);
  });
}
