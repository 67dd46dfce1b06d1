// The MCP client of `hone run`, against servers on the official SDKs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { repository, Sandbox, skillText } from "../harness/sandbox.mjs";
import { call, scriptedModel } from "../harness/scripted-model.mjs";
import { httpKinds, listen, stdioKinds } from "../peers/mcp-servers.mjs";

const add = call("mcp__peer__add", { a: 2, b: 3, city: "Zürich" });
const headers = { "X-Key": "made-up" };

async function runWith(context, peer, script) {
  const model = await scriptedModel(context, script);
  const box = new Sandbox(context).write({
    "sums/SKILL.md": skillText("sums"),
    "mcp.json": JSON.stringify({ mcpServers: { peer } }),
  });
  const running = box.start(
    ["run", "./sums", "-p", "Add.", "--model", "ollama/scripted", "--mcp-config", "mcp.json"],
    { env: model.env },
  );
  return { status: await running.exited, output: running.output, last: model.requests.at(-1) };
}

async function assertUsable(context, peer) {
  const { status, output, last } = await runWith(context, peer, [call("mcp__peer__first"), add, "Done."]);
  assert.equal(status, 0, output);
  assert.match(last.toolResults[0], /not today/);
  assert.equal(last.toolResults[1], "Zürich: 5");
}

for (const kind of Object.keys(stdioKinds)) {
  test(`stdio: ${kind}`, (context) =>
    assertUsable(context, {
      command: process.execPath,
      args: [`${repository}/tests/peers/mcp-servers.mjs`, kind],
    }));
}

for (const kind of Object.keys(httpKinds)) {
  test(`HTTP: ${kind}`, async (context) => {
    const { url, sessions } = await listen(context, kind);
    await assertUsable(context, { url, headers });
    assert.equal(sessions.size, 0);
  });
}

test("a session that the server has forgotten is begun again", async (context) => {
  const { url, sessions } = await listen(context, "SDK 1");
  const forget = () => {
    sessions.clear();
    return add;
  };
  assert.deepEqual((await runWith(context, { url, headers }, [forget, "Done."])).last.toolResults, [
    "Zürich: 5",
  ]);
});

test("a refusal names the server and the next step", async (context) => {
  const { url } = await listen(context, "SDK 2");
  const { status, output } = await runWith(context, { url }, []);
  assert.equal(status, 2);
  assert.match(output, /MCP server `peer`: it answered with HTTP status 401.*credentials/s);
});
