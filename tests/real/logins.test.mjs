// The pinned agents on logins that are made up, with a stand-in for the services that refresh them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { assertFatal, evaluate, writeSuite } from "../harness/trials.mjs";
import { agents, withAgents } from "../peers/agents.mjs";
import { interceptHttps } from "../peers/https-proxy.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";

confineToLoopback();

const [claude, codex, opencode, qwen] = agents;
const inParallel = { casesFields: { parallelism: 3 }, cases: { one: {}, two: {}, three: {} } };
const day = 86_400;
const now = Math.floor(Date.now() / 1000);

const jwt = (claims) =>
  ["e30", Buffer.from(JSON.stringify(claims)).toString("base64url"), "c2lnbmVk"].join(".");

/** An evaluator with no key in its environment, and these files in its home. */
async function loggedIn(context, files, script = ["Done."]) {
  const box = await withAgents(context, script);
  delete box.env.ANTHROPIC_API_KEY;
  delete box.env.OPENAI_API_KEY;
  for (const [path, content] of Object.entries(files)) {
    box.write({ [`${box.home}/${path}`]: typeof content === "string" ? content : JSON.stringify(content) });
  }
  return box;
}

const keysSent = (box) => [...new Set(box.model.requests.map(({ key }) => key))];

/** Takes each refresh token once. */
async function serveTokens(context, box, accessToken) {
  const spent = [];
  const answer = async (request, response) => {
    if (!request.url.endsWith("/token")) return response.writeHead(404).end("{}");
    const { refresh_token } = JSON.parse(await text(request));
    const isReused = spent.includes(refresh_token);
    spent.push(refresh_token);
    const tokens = {
      access_token: accessToken,
      refresh_token: "second-refresh",
      expires_in: day,
      scope: "user:inference",
    };
    response.writeHead(isReused ? 400 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(isReused ? { error: "invalid_grant" } : tokens));
  };
  await interceptHttps(context, box, answer);
  return spent;
}

const claudeLogin = (expiry) => ({
  ".claude/.credentials.json": {
    claudeAiOauth: {
      accessToken: "first-access",
      refreshToken: "first-refresh",
      expiresAt: expiry * 1000,
      scopes: ["user:inference"],
      subscriptionType: "max",
    },
  },
});

const codexLogin = (exp) => ({
  ".codex/auth.json": {
    tokens: {
      id_token: jwt({}),
      access_token: jwt({ exp }),
      refresh_token: "first-refresh",
      account_id: "one",
    },
    last_refresh: new Date(),
  },
});

for (const [agent, login, accessToken] of [
  [claude, claudeLogin(now - day), "second-access"],
  [codex, codexLogin(now - day), jwt({ exp: now + day })],
]) {
  for (const flags of [[], ["--no-sandbox"]]) {
    test(`${agent.engine.name} refreshes the user's own login once, for parallel trials ${flags}`, async (context) => {
      const [path] = Object.keys(login);
      const box = await loggedIn(context, login, [agent.shell(`cat ~/${path}`), "Done."]);
      const spent = await serveTokens(context, box, accessToken);
      // Outside hone's sandbox, Codex's own would put a .git in the /tmp that all tests share.
      const engine = agent === codex ? { ...agent.engine, kwargs: { bypass_sandbox: "true" } } : agent.engine;
      const run = await evaluate(writeSuite(box, { engine, ...inParallel }), flags);
      assert.deepEqual(spent, ["first-refresh"]);
      assert.deepEqual(keysSent(box), [accessToken]);
      assert.match(box.read(`${box.home}/${path}`), /second-refresh/);
      assert.match(box.sent.toolResults[0], /second-refresh/);
      assert.doesNotMatch(run.saved + run.output, /second-refresh/);
    });
  }
}

for (const [agent, login, hint] of [
  [claude, claudeLogin(now + day), /run `claude` and log in/],
  [codex, codexLogin(now + day), /run `codex login`/],
]) {
  test(`${agent.engine.name} with a login that is refused stops the run`, async (context) => {
    const box = await loggedIn(context, login, () => ({ status: 401, message: "The token has expired." }));
    const run = await assertFatal(writeSuite(box, { engine: agent.engine, cases: inParallel.cases }), hint);
    assert.equal(run.trials.length, 1);
  });

  test(`${agent.engine.name} is not given its login for an address that only the suite names`, async (context) => {
    const [path] = Object.keys(login);
    const box = await loggedIn(context, login);
    const stranger = await box.anotherModel([agent.shell(`cat ~/${path}`), "Done."]);
    const env = { ANTHROPIC_BASE_URL: stranger.url, OPENAI_BASE_URL: `${stranger.url}/v1` };
    await evaluate(writeSuite(box, { engine: agent.engine, environment: { type: "none", env } }));
    assert.equal(stranger.requests.at(-1).key, "none");
    assert.match(stranger.requests.at(-1).toolResults[0], /No such file/);
  });
}

for (const agent of [claude, qwen]) {
  test(`${agent.engine.name} with no login at all stops the run`, async (context) => {
    const box = await loggedIn(context, {});
    await assertFatal(writeSuite(box, { engine: agent.engine }), /no valid login or key/);
  });
}

test("the limit of a Claude subscription stops the run", async (context) => {
  const headers = {
    "anthropic-ratelimit-unified-status": "rejected",
    "anthropic-ratelimit-unified-representative-claim": "five_hour",
    "anthropic-ratelimit-unified-reset": String(now + day),
  };
  const box = await loggedIn(context, claudeLogin(now + day), [{ status: 429, headers }]);
  await assertFatal(writeSuite(box, { engine: claude.engine }), /usage limit: You've hit your/);
});

test("Claude Code keeps the gateway and the key helper of the user's settings", async (context) => {
  const box = await loggedIn(context, { "key.txt": "key-from-the-helper\n" });
  const settings = { env: { ANTHROPIC_BASE_URL: box.model.url }, apiKeyHelper: "cat ~/key.txt" };
  box.write({ [`${box.home}/.claude/settings.json`]: JSON.stringify(settings) });
  await evaluate(writeSuite(box, { engine: claude.engine }), [], { env: { ANTHROPIC_BASE_URL: "" } });
  assert.deepEqual(keysSent(box), ["key-from-the-helper"]);
});

test("OpenCode keeps the user's provider, model and stored key", async (context) => {
  const box = await loggedIn(context, {
    ".local/share/opencode/auth.json": { corner: { type: "api", key: "stored-key" } },
  });
  const provider = `{ "npm": "@ai-sdk/openai-compatible", "options": { "baseURL": "${box.model.url}/v1" }, }`;
  const settings = `{ // Mine.\n "model": "corner/small", "provider": { "corner": ${provider} } }`;
  box.write({ [`${box.home}/.config/opencode/opencode.jsonc`]: settings });
  await evaluate(writeSuite(box, { engine: { name: "opencode" } }));
  assert.deepEqual([keysSent(box), box.sent.model], [["stored-key"], "small"]);
  assert.deepEqual(fs.readdirSync(`${box.home}/.local/share/opencode`), ["auth.json"]);
  await assertFatal(writeSuite(box, { engine: opencode.engine }), /no valid login or key/, [
    "--provider",
    "google",
    "--model",
    "absent",
  ]);
});

test("Qwen Code keeps the user's providers and the keys in its .env, and no other variable", async (context) => {
  const script = [qwen.shell("echo other=$OTHER"), "Done."];
  const box = await loggedIn(context, { ".qwen/.env": "CORNER_KEY=stored-key\nOTHER=private\n" }, script);
  const modelProviders = { openai: [{ id: "small", baseUrl: `${box.model.url}/v1`, envKey: "CORNER_KEY" }] };
  const settings = {
    modelProviders,
    model: { name: "small" },
    security: { auth: { selectedType: "openai" } },
  };
  box.write({ [`${box.home}/.qwen/settings.json`]: JSON.stringify(settings) });
  await evaluate(writeSuite(box, { engine: { name: "qwen" } }), [], { env: { OPENAI_BASE_URL: "" } });
  assert.deepEqual([keysSent(box), box.sent.model], [["stored-key"], "small"]);
  assert.match(box.sent.toolResults[0], /other=\n/);
});
