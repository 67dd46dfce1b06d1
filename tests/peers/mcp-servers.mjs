// Servers on the official MCP SDKs, for hone's client to talk to. Run with a kind, this serves it on stdio.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { requirePeer } from "./programs.mjs";

const older = (path) => requirePeer(`@modelcontextprotocol/sdk/${path}.js`);
const text = (words) => ({ content: [{ type: "text", text: words }] });

/** SDK 1. Its tools come on two pages, and `add` pings the client before it answers. */
function olderServer() {
  const { CallToolRequestSchema, EmptyResultSchema, ListToolsRequestSchema } = older("types");
  const server = new (older("server/index").Server)(
    { name: "older", version: "1" },
    { capabilities: { tools: {} } },
  );
  const tool = (name) => ({ name, inputSchema: { type: "object" } });
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
    params?.cursor ? { tools: [tool("add")] } : { tools: [tool("first")], nextCursor: "second" },
  );
  server.setRequestHandler(CallToolRequestSchema, async ({ params }, extra) => {
    if (params.name !== "add") throw new Error("not today");
    // Only a server that can resume streams has this. The rest then comes on the stream that the client reopens.
    extra.closeSSEStream?.();
    await extra.sendRequest({ method: "ping" }, EmptyResultSchema);
    return text(`${params.arguments.city}: ${params.arguments.a + params.arguments.b}`);
  });
  return server;
}

/** SDK 2. Over HTTP, it insists that `city` is repeated in a header. */
function newerServer() {
  const { McpServer, fromJsonSchema } = requirePeer("@modelcontextprotocol/server");
  const server = new McpServer({ name: "newer", version: "1" });
  const properties = {
    a: { type: "number" },
    b: { type: "number" },
    city: { type: "string", "x-mcp-header": "City" },
  };
  server.registerTool("first", {}, () => ({ ...text("not today"), isError: true }));
  server.registerTool(
    "add",
    { inputSchema: fromJsonSchema({ type: "object", properties }) },
    ({ a, b, city }) => text(`${city}: ${a + b}`),
  );
  return server;
}

function eventStore() {
  const events = [];
  return {
    storeEvent: async (stream, message) => String(events.push({ stream, message })),
    async replayEventsAfter(id, { send }) {
      const { stream } = events[id - 1];
      for (const [index, event] of events.entries()) {
        if (index >= id && event.stream === stream) await send(String(index + 1), event.message);
      }
      return stream;
    },
  };
}

/** `sessions` is there to be emptied, as a restart would. */
function olderHandler(sessions, options) {
  return async (request, response) => {
    const id = request.headers["mcp-session-id"];
    if (id)
      return sessions.has(id)
        ? sessions.get(id).handleRequest(request, response)
        : response.writeHead(404).end();
    const transport = new (older("server/streamableHttp").StreamableHTTPServerTransport)({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (session) => sessions.set(session, transport),
      onsessionclosed: (session) => sessions.delete(session),
      ...options,
    });
    await olderServer().connect(transport);
    return transport.handleRequest(request, response);
  };
}

function newerHandler(options) {
  const handler = requirePeer("@modelcontextprotocol/server").createMcpHandler(newerServer, options);
  return requirePeer("@hono/node-server").getRequestListener(handler.fetch, { overrideGlobalObjects: false });
}

export const httpKinds = {
  "SDK 1": (sessions) => olderHandler(sessions),
  "SDK 1, closing its streams early": (sessions) =>
    olderHandler(sessions, { eventStore: eventStore(), retryInterval: 10 }),
  "SDK 2": () => newerHandler(),
  "SDK 2, the current revision only": () => newerHandler({ legacy: "reject" }),
};

const serveNewer = (options) =>
  requirePeer("@modelcontextprotocol/server/stdio").serveStdio(newerServer, options);

export const stdioKinds = {
  "SDK 1": () => olderServer().connect(new (older("server/stdio").StdioServerTransport)()),
  "SDK 2": () => serveNewer(),
  "SDK 2, the current revision only": () => serveNewer({ legacy: "reject" }),
};

/** It wants the header `X-Key: made-up`. */
export async function listen(context, kind) {
  const sessions = new Map();
  const handle = httpKinds[kind](sessions);
  const server = createServer((request, response) =>
    request.headers["x-key"] === "made-up" ? handle(request, response) : response.writeHead(401).end(),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, sessions };
}

if (process.argv[1] === import.meta.filename) stdioKinds[process.argv[2]]();
