// `hone serve`, with the official MCP clients and the conformance suite.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { test } from "node:test";
import { promisify } from "node:util";
import { actionSkill } from "../harness/actions.mjs";
import { eventually, program, Sandbox } from "../harness/sandbox.mjs";
import { Gateway, serve, someSkills } from "../harness/serving.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { mcpClients } from "../peers/mcp-clients.mjs";
import { peerModule } from "../peers/programs.mjs";

confineToLoopback();

const transports = {
  async HTTP(sdk, box) {
    const { url, headers } = await Gateway.start(box);
    return new sdk.StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } });
  },
  stdio: (sdk, box) =>
    new sdk.StdioClientTransport({
      command: program,
      args: ["serve", "--stdio", "skills"],
      cwd: box.root,
      env: box.env,
      stderr: "ignore",
    }),
};

for (const [name, [sdk, options]] of Object.entries(mcpClients)) {
  for (const [way, transportFor] of Object.entries(transports)) {
    test(`${name}, over ${way}: lists, calls, validates results and hears of an edit`, async (context) => {
      const box = new Sandbox(context).write(someSkills);
      let latest = [];
      const onChanged = (_error, tools) => {
        latest = tools;
      };
      const client = new sdk.Client(
        { name: "test", version: "1" },
        { ...options, listChanged: { tools: { onChanged, debounceMs: 0 } } },
      );
      await client.connect(await transportFor(sdk, box));
      try {
        assert.equal((await client.listTools()).tools.length, 9);
        const call = (tool, input = {}) => client.callTool({ name: tool, arguments: input });
        assert.equal((await call("corner-shop_list_items")).structuredContent.result[0].unit_price, 1.5);
        assert.equal(
          (await call("corner-shop_place_order", { order_lines: [{ item_id: 1 }] })).structuredContent
            .line_count,
          1,
        );
        assert.match((await call("corner-shop_miscount")).content[0].text, /three.*Warning/s);
        assert.equal((await call("corner-shop_fail")).isError, true);
        assert.match((await call("activate_skill", { name: "tables" })).content[0].text, /^Follow/);
        await assert.rejects(call("nothing"), { code: -32602 });

        box.write({ "skills/clock.ts": actionSkill("clock", { now: "() => 1" }) });
        await eventually(() => latest.some((tool) => tool.name === "clock_now"), "the new tool");
      } finally {
        await client.close();
      }
    });
  }
}

/** The suite cannot send a token. */
async function proxyWithToken(context, gateway) {
  const proxy = createServer((request, response) => {
    const options = { method: request.method, headers: { ...request.headers, ...gateway.headers } };
    const relay = (answer) =>
      answer
        .on("error", () => response.destroy())
        .pipe(response.writeHead(answer.statusCode, answer.headers));
    request.pipe(forward(gateway.url + request.url, options, relay).on("error", () => response.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  context.after(() => proxy.close().closeAllConnections());
  return `http://127.0.0.1:${proxy.address().port}/mcp`;
}

// The others are of what hone does not offer: resources, prompts, logging, sampling, sessions and richer content.
const scenarios = [
  "server-initialize",
  "ping",
  "tools-list",
  "tools-call-simple-text",
  "tools-call-error",
  "dns-rebinding-protection",
];

test("the conformance suite passes for all that hone offers", async (context) => {
  const actions = {
    simple_text: '() => "This is a simple text response for testing."',
    error_handling: '() => Promise.reject(new Error("no"))',
  };
  const gateway = await serve(context, {
    ...someSkills,
    "skills/test/skill.ts": actionSkill("test", actions),
  });
  const suite = [
    peerModule("@modelcontextprotocol/conformance/dist/index.js"),
    "server",
    "--url",
    await proxyWithToken(context, gateway),
  ];
  for (const scenario of scenarios) {
    const options = { cwd: gateway.box.root, env: gateway.box.env };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [...suite, "--scenario", scenario],
      options,
    );
    assert.match(stdout, /Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/, `${scenario}\n${stdout}`);
  }
});
