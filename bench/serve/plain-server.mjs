// The peer of `hone serve`: node:http, Zod and fetch, with no sandbox. Usage: plain-server.mjs BUNDLE...
// It does the least that gives the same answers: no tokens, redaction or log, and no check of results. graphql-js
// is loaded on first use, and validated queries are kept.
import { createServer } from "node:http";

const skills = new Map();
for (const path of process.argv.slice(2)) {
  const { default: skill } = await import(path);
  const variable = (key) => process.env[`HONE_SECRET_${skill.name}_${key}`.toUpperCase()];
  const credentials = Object.fromEntries(
    Object.keys(skill.credentials ?? {}).map((key) => [key, variable(key)]),
  );
  skills.set(skill.name, { actions: skill.actions, context: { credentials, fetch, log() {} } });
}

function run(skill, name, params) {
  const { actions, context } = skills.get(skill);
  return actions[name].execute(actions[name].params.parse(params), context);
}

async function startGraphql() {
  const { buildSchema, execute, parse, validate } = await import("graphql");
  const schema = buildSchema(`
    type Project { id: Int, name: String, description: String, webUrl: String, archived: Boolean }
    type Query { probeList(path: String!): [Project] }`);
  schema.getType("Project").getFields().webUrl.resolve = (project) => project.web_url;
  const rootValue = { probeList: (params) => run("probe", "list", params) };
  const documents = new Map();
  return ({ query, variables }) => {
    if (!documents.has(query)) {
      const errors = validate(schema, parse(query));
      if (errors.length > 0) return { errors };
      documents.set(query, parse(query));
    }
    return execute({ schema, rootValue, document: documents.get(query), variableValues: variables });
  };
}

let graphql;
const routes = {
  "/health": () => ({ ok: true }),
  "/execute": async ({ skill, action, params }) => ({
    success: true,
    result: await run(skill, action, params),
  }),
  async "/api/graphql"(request) {
    graphql ??= startGraphql();
    return (await graphql)(request);
  },
  async "/mcp"({ id, params }) {
    const result = await run(...params.name.split("_"), params.arguments);
    const content = [{ type: "text", text: JSON.stringify(result) }];
    return { jsonrpc: "2.0", id, result: { content, structuredContent: { result } } };
  },
};

const server = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", async () => {
    response.setHeader("Content-Type", "application/json");
    try {
      response.end(
        JSON.stringify(await routes[request.url](JSON.parse(Buffer.concat(chunks).toString() || "{}"))),
      );
    } catch (error) {
      response.writeHead(422).end(JSON.stringify({ success: false, error: error.message }));
    }
  });
});
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => {
  console.log(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}` }));
});
