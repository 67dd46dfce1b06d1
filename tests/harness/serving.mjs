// A running `hone serve`, skills for it, and an API for those to call.
import { connect } from "node:net";
import { actionSkill, upstream } from "./actions.mjs";
import { eventually, Sandbox, skillText } from "./sandbox.mjs";

export const ownerToken = "the-owners-made-up-token";

export const shopSkill = actionSkill(
  "corner-shop",
  {
    list_items: {
      description: '"Lists the items on sale."',
      effect: '"read"',
      params: 'z.object({ per_page: z.number().int().min(1).max(100).default(2).describe("How many") })',
      returns: `z.array(z.object({
        item_id: z.number().int(), unit_price: z.number(), maker: z.object({ full_name: z.string() }).nullable(),
      }))`,
      execute: `({ per_page }) => [
        { item_id: 5000000000, unit_price: 1.5, maker: { full_name: 'Zoë "Z"' }, extra: true },
        { item_id: 2, unit_price: 3, maker: null },
      ].slice(0, per_page)`,
    },
    place_order: {
      effect: '"write"',
      params: `z.object({
        order_lines: z.array(z.object({ item_id: z.number().int(), weight_kg: z.number().optional() })),
        speed: z.enum(["slow", "fast"]).optional(),
        gift_note: z.string().nullable().optional(),
        tags: z.record(z.string()).optional(),
        place: z.tuple([z.number(), z.number()]).optional(),
      })`,
      returns: "z.object({ received: z.any(), line_count: z.number().int() })",
      execute: "(params) => ({ received: params, line_count: params.order_lines.length })",
    },
    echo: { params: "z.object({ text: z.string() })", returns: "z.string()", execute: "({ text }) => text" },
    fail: '() => { throw new Error("out of stock"); }',
    miscount: {
      returns: "z.object({ count: z.number(), unit: z.string() })",
      execute: '() => ({ count: "three", unit: "kg" })',
    },
  },
  { fields: 'title: "The corner-shop", doc: "# Using the corner-shop",' },
);

/** It asks for `path` at the address that is its credential, with its key. */
export const relaySkill = actionSkill(
  "relay",
  {
    get: {
      params: "z.object({ path: z.string() })",
      execute: `async ({ path }, { fetch, credentials, log }) => {
        log("fetching with", credentials.api_key);
        return (await fetch(credentials.base_url + path, { headers: { "x-key": credentials.api_key } })).json();
      }`,
    },
    key_length: "(_, { credentials }) => credentials.api_key.length",
  },
  {
    fields: `title: "The relay", doc: "# Using the relay", credentials: {
      base_url: { label: "Address", kind: "url", placeholder: "https://api.example.com" },
      api_key: { label: "API key", kind: "password", placeholder: "key_...", help: "From the settings page" },
    },`,
  },
);

export const relayKey = "made-up-key-0123456789";

export const someSkills = {
  "skills/corner-shop/skill.ts": shopSkill,
  "skills/relay/skill.ts": relaySkill,
  "skills/tables/SKILL.md": skillText("tables", { body: "Follow references/guide.md.\n" }),
  "skills/tables/references/guide.md": "Columns first.\n",
};

/** Answers with the path and the key, but holds paths below /held until `release()`. `env` sets up `relay`. */
export async function startApi(context) {
  const held = [];
  const { url } = await upstream(context, async ({ url: path, headers }) => {
    if (path.startsWith("/held")) await new Promise((resolve) => held.push(resolve));
    return { path, key: headers["x-key"] };
  });
  return {
    url,
    held,
    holds: (count) =>
      eventually(
        () => held.length >= count,
        () => `${count} requests, not ${held.length}`,
      ),
    release: () => held.splice(0).map((answer) => answer()),
    env: { HONE_SECRET_RELAY_BASE_URL: url, HONE_SECRET_RELAY_API_KEY: relayKey },
  };
}

export class Gateway {
  static async start(box, { args = ["skills"], env = {} } = {}) {
    const running = box.start(["serve", "--port", "0", ...args], { env: { HONE_TOKEN: ownerToken, ...env } });
    await running.waitFor(/Dashboard .*\n/);
    return new Gateway(box, running, running.output.match(/ at (http:\S+)/)[1], ownerToken);
  }

  constructor(box, running, url, token) {
    Object.assign(this, { box, running, url, token });
  }

  /** The same server, as another token sees it. */
  as(token) {
    return new Gateway(this.box, this.running, this.url, token);
  }

  allowing(name, ...grants) {
    const args = ["token", "create", name, ...grants.flatMap((grant) => ["--allow", grant])];
    return this.as(this.box.hone(args, { status: 0 }).stdout.trim());
  }

  get headers() {
    return this.token ? { Authorization: `Bearer ${this.token}` } : {};
  }

  get events() {
    const lines = this.running.output.split("\n").slice(0, -1);
    return lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line));
  }

  /** GET, or POST if there is a body. */
  async send(path, body, headers = {}) {
    const text = typeof body === "object" ? JSON.stringify(body) : body;
    const options = { method: body === undefined ? "GET" : "POST", body: text };
    const response = await fetch(this.url + path, { ...options, headers: { ...this.headers, ...headers } });
    const answer = await response.text();
    const isJson = response.headers.get("content-type") === "application/json";
    return {
      status: response.status,
      headers: response.headers,
      text: answer,
      json: isJson ? JSON.parse(answer) : undefined,
    };
  }

  execute(skill, action, params = {}, more = {}) {
    return this.send("/execute", { skill, action, params, ...more });
  }

  async graphql(query, variables) {
    return (await this.send("/api/graphql", { query, variables })).json;
  }

  async mcp(method, params) {
    return (await this.send("/mcp", { jsonrpc: "2.0", id: 1, method, params })).json;
  }

  async toolNames() {
    return (await this.mcp("tools/list")).result.tools.map((tool) => tool.name);
  }

  async tool(name, input) {
    const { result, error } = await this.mcp("tools/call", { name, arguments: input });
    return error ? { error } : { ...result, text: result.content[0].text };
  }

  /** Writes bytes as they are. `received` grows, and `closed` resolves to all of it. */
  raw(bytes) {
    const socket = connect(new URL(this.url).port, "127.0.0.1").on("error", () => {});
    const exchange = { socket, received: "" };
    socket.setEncoding("utf8").on("data", (text) => {
      exchange.received += text;
    });
    exchange.closed = new Promise((resolve) => socket.on("close", () => resolve(exchange.received)));
    socket.write(bytes);
    return exchange;
  }

  /** Makes a change, and waits until the server has loaded it. */
  async edit(change) {
    const reloads = () => this.events.filter(({ event }) => event === "reload").length;
    const before = reloads();
    if (typeof change === "function") change();
    else this.box.write(change);
    await eventually(
      () => reloads() > before,
      () => `a reload in:\n${this.running.output}`,
    );
  }
}

export const serve = (context, files = someSkills, options = {}) =>
  Gateway.start(new Sandbox(context).write(files), options);
