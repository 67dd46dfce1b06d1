import assert from "node:assert/strict";
import { test } from "node:test";
import { actionSkill } from "../harness/actions.mjs";
import { eventually, Sandbox } from "../harness/sandbox.mjs";
import { relayKey, serve, someSkills, startApi } from "../harness/serving.mjs";

test("health, manifests and execute have the runtime's shapes", async (context) => {
  const gateway = await serve(context);
  assert.match(gateway.running.output, /serving 3 skills with 7 actions at http:\/\/127\.0\.0\.1:/);
  assert.deepEqual((await gateway.as("").send("/health")).json, { ok: true });

  const manifests = (await gateway.send("/manifests")).json;
  assert.deepEqual(
    manifests.map(({ name }) => name),
    ["corner-shop", "relay"],
  );
  assert.equal(manifests[0].actions.list_items.params.properties.per_page.description, "How many");
  assert.equal(manifests[1].credentialFields[1].label, "API key");
  assert.deepEqual((await gateway.send("/manifest/relay?fresh=1")).json, manifests[1]);

  const { status, json } = await gateway.execute(
    "corner-shop",
    "echo",
    { text: "héllo 🌍" },
    { credentials: {} },
  );
  assert.deepEqual([status, json], [200, { success: true, result: "héllo 🌍" }]);
  assert.match((await gateway.execute("corner-shop", "miscount")).json.warning, /count/);
});

test("each failure has the runtime's status and words", async (context) => {
  const gateway = await serve(context);
  const shop = { skill: "corner-shop" };
  for (const [path, body, status, error] of [
    ["/execute", "{nope", 400, /^Invalid JSON body$/],
    ["/execute", "[".repeat(100_000), 400, /^Invalid JSON body$/],
    ["/execute", shop, 400, /^Missing required fields: skill, action$/],
    ["/execute", { ...shop, action: "echo", credentials: { key: 1 } }, 400, /object of strings/],
    ["/execute", { skill: "none", action: "echo" }, 422, /^Unknown skill: none$/],
    ["/execute", { skill: "tables", action: "echo" }, 422, /^Unknown skill: tables$/],
    [
      "/execute",
      { ...shop, action: "x" },
      422,
      /^Unknown action: x on skill corner-shop. Available: list_items, /,
    ],
    ["/execute", { ...shop, action: "echo" }, 422, /^Parameter validation failed: text: Required/],
    ["/execute", { ...shop, action: "fail" }, 422, /^out of stock$/],
    ["/execute", { skill: "relay", action: "key_length" }, 422, /api_key/],
    ["/execute", undefined, 405, /Method not allowed/],
    ["/manifest/none", undefined, 404, /^Skill not found: none$/],
    ...["/build", "/install", "/uninstall", "/reload/relay"].map((route) => [
      route,
      { name: "x" },
      404,
      /^Not found$/,
    ]),
  ]) {
    const response = await gateway.send(path, body);
    assert.equal(response.status, status, response.text);
    assert.match(response.json.error, error);
  }
});

test("credentials in a request are the owner's alone, stand alone, and open no private address", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  const credentials = { base_url: api.url, api_key: "sent-with-request" };
  assert.equal((await gateway.execute("relay", "get", { path: "/stored" })).json.result.path, "/stored");
  assert.equal((await gateway.execute("relay", "key_length", {}, { credentials })).json.result, 17);
  assert.equal((await gateway.execute("relay", "key_length")).json.result, relayKey.length);

  const partial = await gateway.execute("relay", "key_length", {}, { credentials: { base_url: api.url } });
  assert.match(partial.json.error, /api_key/);
  const local = await gateway.execute("relay", "get", { path: "/held" }, { credentials });
  assert.equal(local.json.code, "HOST_NOT_ALLOWED");
  assert.equal(api.held.length, 0);

  const agent = gateway.allowing("agent", "*");
  assert.equal((await agent.execute("relay", "key_length", {}, { credentials })).status, 403);
  assert.equal((await agent.execute("relay", "key_length", {}, { credentials: {} })).status, 200);
});

test("each call is one line of the log, with no secret, parameter or result", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  const agent = gateway.allowing("triage", "*");
  const answers = [
    (await agent.execute("relay", "get", { path: "/private-path" })).text,
    JSON.stringify(await agent.graphql('{ relayGet(path: "/private-path") }')),
    (await agent.tool("relay_get", { path: "/private-path" })).text,
  ];
  for (const answer of answers)
    assert.ok(answer.includes("/private-path") && !answer.includes(relayKey), answer);
  await gateway.execute("no\nsuch\u001b[2J", "thing");

  const calls = () => gateway.events.filter(({ event }) => event === "call");
  await eventually(() => calls().length === 4, "four lines");
  assert.deepEqual(
    calls().map(({ caller, via, skill, ok, code }) => [caller, via, skill.slice(0, 2), ok, code]),
    [
      ["triage", "execute", "re", true, undefined],
      ["triage", "graphql", "re", true, undefined],
      ["triage", "mcp", "re", true, undefined],
      ["owner", "execute", "no", false, "NOT_FOUND"],
    ],
  );
  assert.match(gateway.events.find(({ event }) => event === "log").message, /^fetching with/);
  for (const hidden of [relayKey, agent.token, gateway.token, "private-path", "\u001b"])
    assert.ok(!gateway.running.output.includes(hidden), hidden);
  assert.deepEqual((await gateway.send("/api/calls")).json, calls().toReversed());
});

test("SIGTERM takes no new request, and finishes the calls in flight", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  const idle = gateway.raw("GET /hea");
  const call = gateway.execute("relay", "get", { path: "/held" });
  // Its second call starts a worker after the signal.
  const mutation = gateway.graphql('mutation { relayGet(path: "/held") cornerShopEcho(text: "last") }');
  await api.holds(2);

  const exited = gateway.running.stop("SIGTERM");
  assert.equal(await idle.closed, "");
  await assert.rejects(gateway.send("/health"));
  api.release();
  assert.equal((await call).json.result.path, "/held");
  assert.equal((await mutation).data.cornerShopEcho, "last");
  assert.equal(await exited, 0);
});

test("a skill that spins or runs out of memory holds up no other", async (context) => {
  const wild = actionSkill("wild", {
    spin: "() => { for (;;); }",
    hog: "() => { for (const all = []; ; ) all.push(new Uint8Array(1e7)); }",
  });
  const gateway = await serve(context, { ...someSkills, "skills/wild/skill.ts": wild });
  assert.equal((await gateway.execute("wild", "hog")).status, 422);
  let hasEnded = false;
  const spin = gateway.execute("wild", "spin").finally(() => {
    hasEnded = true;
  });
  for (let count = 0; count < 20; count++)
    assert.equal((await gateway.execute("corner-shop", "echo", { text: "" })).status, 200);
  assert.equal(hasEnded, false);
  assert.equal((await spin).json.code, "TIME_LIMIT");
});

test("what cannot be served is an error that says why", async (context) => {
  const gateway = await serve(context);
  const box = new Sandbox(context).write({
    ...someSkills,
    "broken/skill.ts": actionSkill("broken", { oops: "(" }),
  });
  for (const [args, message, env] of [
    [
      ["skills", "--port", new URL(gateway.url).port],
      /cannot listen on port \d+ of 127.0.0.1: Address already in use/,
    ],
    [["skills", "--port", "70000"], /`70000` is not a port/],
    [["skills"], /`http` is not a port/, { PORT: "http" }],
    [["skills", "--host", "example.com"], /not an IP address/],
    [["skills", "--allow-host", "https://a.example"], /not a host name/],
    [["skills", "--stdio", "--port", "1"], /--port does not go with --stdio/],
    [["broken", "--port", "0"], /broken\/skill.ts/],
    [["nowhere"], /no skill or folder named `nowhere`/],
  ]) {
    assert.match(box.hone(["serve", ...args], { status: 2, env }).stderr, message);
  }
  assert.deepEqual(box.hone(["token", "list", "--json"]).json.tokens, []);
});

test("an integer that would be rounded is refused on every route", async (context) => {
  const go = { params: "z.object({ id: z.any() })", execute: "({ id }) => String(id)" };
  const gateway = await serve(context, { "skills/ids.ts": actionSkill("ids", { go }) });
  const requests = (id) => [
    ["/execute", `{"skill":"ids","action":"go","params":{"id":${id}}}`],
    ["/api/graphql", JSON.stringify({ query: `{ idsGo(id: ${id}) }` })],
    ["/api/graphql", `{"query":"query($id: JSON) { idsGo(id: $id) }","variables":{"id":${id}}}`],
    [
      "/mcp",
      `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"ids_go","arguments":{"id":${id}}}}`,
    ],
  ];
  for (const [path, body] of requests("9007199254740993"))
    assert.match((await gateway.send(path, body)).text, /9007199254740993 is an integer beyond 2\^53/);
  for (const id of ["1700000000000000000", '"9007199254740993"']) {
    for (const [path, body] of requests(id)) {
      const { text } = await gateway.send(path, body);
      assert.ok(text.includes(id.replaceAll('"', "")) && !text.includes("beyond"), text);
    }
  }
});
