// From starting a server to its answer to `initialize`, which an agent waits for in every session.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { program } from "../../tests/harness/sandbox.mjs";
import { peerModule } from "../../tests/peers/programs.mjs";
import { environment, newFolder, writeFiles } from "../scratch.mjs";

const params = {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "bench", version: "1" },
};
const request = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;

const minimalServer = (server, stdio) => `
import { McpServer } from "${peerModule(`@modelcontextprotocol/${server}`)}";
import { StdioServerTransport } from "${peerModule(`@modelcontextprotocol/${stdio}`)}";
const server = new McpServer({ name: "minimal", version: "1" });
server.registerTool("hello", {}, () => ({ content: [] }));
await server.connect(new StdioServerTransport());
`;

/** Node's own cost of starting a child is in every time, which is to hone's disadvantage. */
function server(name, [command, ...args], cwd) {
  async function sample() {
    const start = performance.now();
    const child = spawn(command, args, { cwd, env: environment(), stdio: ["pipe", "pipe", "inherit"] });
    child.stdin.write(request);
    const [answer] = await once(child.stdout, "data");
    const time = performance.now() - start;
    assert.ok(JSON.parse(answer).result.capabilities.tools);
    child.stdin.end();
    await once(child, "exit");
    return time;
  }
  return { name, sample };
}

export const mcpJobs = [
  {
    name: "`hone mcp` answers `initialize`",
    target: { faster: 10 },
    rounds: 15,
    prepare() {
      const folder = newFolder("mcp");
      writeFiles(folder, {
        "one.mjs": minimalServer("sdk/dist/esm/server/mcp.js", "sdk/dist/esm/server/stdio.js"),
        "two.mjs": minimalServer("server/dist/index.mjs", "server/dist/stdio.mjs"),
      });
      return {
        hone: server("hone", [program, "mcp", "--workspace", ".", "--allow-execution"], folder),
        peers: [
          server("a server of one tool on the Node SDK 1.32", [process.execPath, "one.mjs"], folder),
          server("the same on SDK 2.6", [process.execPath, "two.mjs"], folder),
        ],
      };
    },
  },
];
