import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Sandbox } from "../harness/sandbox.mjs";
import { Gateway, ownerToken, serve, someSkills } from "../harness/serving.mjs";

const tokensFile = (box) => `${box.home}/.local/share/hone/tokens.json`;
const statusOf = async (gateway, path = "/manifests") => (await gateway.send(path)).status;

test("the owner's token is made at the first start, shown once, and can be replaced", async (context) => {
  const box = new Sandbox(context).write(someSkills);
  const start = () => Gateway.start(box, { env: { HONE_TOKEN: "" } });
  const tokenOf = (gateway) => gateway.running.output.match(/\/#token=(hone_[0-9a-f]{48})\n/)?.[1];
  const first = await start();
  const token = tokenOf(first);
  assert.equal(await statusOf(first.as(token), "/api/skills"), 200);
  assert.ok(!box.read(tokensFile(box)).includes(token.slice(5)));
  assert.equal(fs.statSync(tokensFile(box)).mode & 0o777, 0o600);

  const second = await start();
  assert.doesNotMatch(second.running.output, /hone_/);
  assert.equal(await statusOf(second.as(token)), 200);
  assert.equal(await statusOf((await Gateway.start(box)).as(token)), 401, "HONE_TOKEN takes its place");

  box.hone(["token", "revoke", "owner"], { status: 0 });
  assert.equal(await statusOf(second.as(token)), 401);
  assert.notEqual(tokenOf(await start()) ?? token, token);
});

test("everything but /health needs a token, and the dashboard the owner's", async (context) => {
  const gateway = await serve(context);
  const agent = gateway.allowing("agent", "*");
  const owners = [
    ["/"],
    ["/api/skills"],
    ["/api/skills/relay"],
    ["/api/calls"],
    ["/api/credentials/relay", {}],
  ];
  const others = [
    ["/manifests"],
    ["/manifest/relay"],
    ["/execute", {}],
    ["/api/graphql", {}],
    ["/mcp", {}],
    ["/mcp"],
    ["/x"],
  ];
  for (const [path, body] of [...owners, ...others]) {
    for (const token of ["", "wrong", ownerToken.slice(0, -1)]) {
      const response = await gateway.as(token).send(path, body);
      assert.equal(response.status, 401, path);
      assert.match(response.headers.get("www-authenticate"), /^Bearer/);
      assert.doesNotMatch(response.text, /corner-shop/);
    }
  }
  for (const [path, body] of owners) assert.equal((await agent.send(path, body)).status, 403, path);
  assert.equal(await statusOf(gateway, "/"), 200);
});

test("what a token does not allow does not exist for it, on any endpoint", async (context) => {
  const gateway = await serve(context);
  const introspection = "{ __schema { types { name fields { name } } } skills { name actions { name } } }";
  await gateway.graphql(introspection);
  await gateway.graphql("{ cornerShopListItems { itemId } }");
  const agent = gateway.allowing("agent", "corner-shop.echo", "rel");

  assert.deepEqual(await agent.toolNames(), ["activate_skill", "corner-shop_echo"]);
  assert.deepEqual(Object.keys((await agent.send("/manifest/corner-shop")).json.actions), ["echo"]);
  assert.equal((await agent.execute("corner-shop", "echo", { text: "" })).status, 200);
  assert.equal(await statusOf(agent, "/manifest/relay"), 404);
  assert.equal((await agent.execute("relay", "key_length")).json.error, "Unknown skill: relay");
  assert.match(
    (await agent.execute("corner-shop", "list_items")).json.error,
    /^Unknown action: .* Available: echo$/,
  );
  assert.equal((await agent.tool("corner-shop_list_items")).error.code, -32602);
  assert.equal((await agent.tool("activate_skill", { name: "tables" })).isError, true);
  assert.match(
    (await agent.graphql("{ cornerShopListItems { itemId } }")).errors[0].message,
    /^Cannot query field/,
  );
  assert.deepEqual((await agent.graphql('{ skill(name: "tables") { doc } }')).data, { skill: null });

  const everything = JSON.stringify([
    await agent.graphql(introspection),
    await agent.graphql("{ relayGe }"),
    await agent.mcp("tools/list"),
    await agent.tool("activate_skill", { name: "corner-shop" }),
    (await agent.send("/manifests")).json,
  ]);
  assert.match(everything, /cornerShopEcho/);
  assert.doesNotMatch(everything, /list_?items|place_?order|relayGet|relay_|"relay"|tables/i);
});

test("tokens are listed and revoked, on a running server too", async (context) => {
  const gateway = await serve(context);
  const { box } = gateway;
  const agent = gateway.allowing("agent", "relay", "tables");
  assert.equal(await statusOf(agent, "/manifest/relay"), 200);
  assert.match(box.hone(["token", "list"]).stdout, /^agent +\d{4}-\d\d-\d\d +relay, tables\n$/);

  box.hone(["token", "revoke", "agent"], { status: 0 });
  assert.equal(await statusOf(agent), 401);
  const namesake = gateway.allowing("agent", "corner-shop");
  assert.equal(await statusOf(namesake, "/manifest/relay"), 404);

  box.write({ [tokensFile(box)]: "{ damaged" });
  assert.equal(await statusOf(namesake), 401);
  assert.equal(await statusOf(gateway), 200);
  await gateway.running.waitFor(/tokens.json:1:\d+: invalid JSON/);
  box.hone(["token", "create", "other", "--allow", "*"], { status: 2 });
  assert.equal(box.read(tokensFile(box)), "{ damaged");
});

test("tokens that are made at once are all kept", async (context) => {
  const box = new Sandbox(context);
  const names = [..."abcdefgh"];
  await Promise.all(names.map((name) => box.start(["token", "create", name, "--allow", "*"]).exited));
  assert.deepEqual(
    box
      .hone(["token", "list", "--json"])
      .json.tokens.map(({ name }) => name)
      .sort(),
    names,
  );
});

test("a bad name or grant is refused", (context) => {
  const box = new Sandbox(context);
  assert.match(box.hone(["token", "create", "taken", "--allow", "*", "--json"]).json.token, /^hone_/);
  for (const [args, message] of [
    [["create", "agent"], /must allow something/],
    [["create", "Owner", "--allow", "*"], /made by `hone serve`/],
    [["create", "two words", "--allow", "*"], /cannot name a token/],
    [["create", "agent", "--allow", "a,b"], /neither a skill nor an action/],
    [["create", "agent", "--allow", "jira.*"], /neither a skill nor an action/],
    [["create", "taken", "--allow", "*"], /already a token named `taken`/],
    [["revoke", "agent"], /no token of that name/],
  ]) {
    assert.match(box.hone(["token", ...args], { status: 2 }).stderr, message);
  }
});

test("Host and Origin are checked", async (context) => {
  const gateway = await serve(context, someSkills, { args: ["skills", "--allow-host", "Skills.Example"] });
  for (const [headers, status] of [
    ["Host: localhost:9", 200],
    ["Host: [::1]:9", 200],
    ["Host: skills.example:8443", 200],
    ["Host: 127.0.0.1:9\r\nOrigin: http://127.0.0.1:9", 200],
    ["Host: 127.0.0.1:9\r\nOrigin: https://skills.example", 200],
    ["Host: other.example\r\nOrigin: http://other.example", 403],
    ["Host: localhost.other.example", 403],
    ["Host: 127.0.0.1.other.example", 403],
    ["Host: localhost:9\r\nOrigin: http://localhost:10", 403],
    ["Host: localhost\r\nOrigin: null", 403],
    ["Accept: */*", 403],
  ]) {
    const request = `GET /manifests HTTP/1.1\r\n${headers}\r\nAuthorization: bearer ${ownerToken}\r\nConnection: close\r\n\r\n`;
    const response = await gateway.raw(request).closed;
    assert.equal(response.slice(0, 12), `HTTP/1.1 ${status}`, headers);
    assert.doesNotMatch(response, /access-control/i);
  }
});
