// The promises of docs/security.md about credentials.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";
import { ActionSandbox, upstream } from "../harness/actions.mjs";
import { eventually, program } from "../harness/sandbox.mjs";

const secret = 'tok/en+"é" <7> &z?~';
const credentials = `credentials: {
  token: { label: "API token", kind: "password", help: "From the settings page." },
  region: { label: "Region", kind: "text", required: false },
},`;
/** Backwards, so that the test can see what the skill was given. */
const shows = `(_, ctx) => Object.entries(ctx.credentials).map(([key, value]) => [key, [...value].reverse().join("")])`;
const given = ({ json }) =>
  Object.fromEntries(json.map(([key, value]) => [key, [...value].reverse().join("")]));

const withHosts = (box, hosts, name = "shop") =>
  box.skill(name, { shows }, { fields: `${credentials} hosts: ${JSON.stringify(hosts)},` });
const shop = (context) => withHosts(new ActionSandbox(context), ["api.example.com"]);

const vaultOf = (box) => `${box.home}/.local/share/hone/secrets/vault`;
const keyOf = (box) => `${box.home}/.config/hone/vault.key`;

test("a stored credential reaches its own skill, and no other", async (context) => {
  const box = withHosts(shop(context), ["api.example.com"], "other");
  const stored = await box.setSecret("shop", "token", `\uFEFF${secret}\r\n`);
  assert.equal(stored.stderr, "shop can reach:\n  api.example.com\n");
  assert.deepEqual(given(await box.call(["shop", "shows"])), { token: secret });

  const { status, failure } = await box.call(["other", "shows"]);
  assert.deepEqual([status, failure.code], [2, "AUTH_ERROR"]);
  assert.equal(
    failure.error,
    "Missing credentials for other: token (API token); run `hone secret set other token`, or set HONE_SECRET_OTHER_TOKEN",
  );
});

test("the environment serves in place of the vault", async (context) => {
  const box = withHosts(new ActionSandbox(context), [], "my-shop");
  const env = { HONE_SECRET_MY_SHOP_TOKEN: "from-ci", HONE_SECRET_MY_SHOP_UNDECLARED: "x" };
  assert.deepEqual(given(await box.call(["my-shop", "shows"], { env })), { token: "from-ci" });
  await box.setSecret("my-shop", "token", "stored");
  assert.deepEqual(given(await box.call(["my-shop", "shows"], { env })), { token: "from-ci" });
});

test("list shows no value, and remove forgets one", async (context) => {
  const box = shop(context);
  await box.setSecret("shop", "token", secret);
  assert.equal(box.hone(["secret", "list"]).stdout, "shop token  stored       for api.example.com\n");
  assert.deepEqual(box.hone(["secret", "list", "shop", "--json"]).json.credentials, [
    { skill: "shop", key: "token", state: "stored" },
    { skill: "shop", key: "region", state: "unset" },
  ]);
  fs.rmSync(box.path("shop.ts"));
  box.hone(["secret", "remove", "shop", "token"], { status: 0 });
  box.hone(["secret", "remove", "shop", "token"], { status: 2 });
  assert.deepEqual(box.hone(["secret", "list", "--json"]).json.credentials, []);
});

test("a bad key or value is refused without being repeated", async (context) => {
  const box = shop(context);
  assert.match((await box.setSecret("shop", "tokn", "x")).stderr, /did you mean `token`/);
  assert.match((await box.setSecret("shop", "token", " \n")).stderr, /the value is empty/);
  assert.match(
    (await box.setSecret("shop", "token", Buffer.from("\uFEFFabc", "utf16le"))).stderr,
    /not text in UTF-8/,
  );
  assert.match((await box.setSecret("shop", "token", "x".repeat(70_000))).stderr, /over the limit/);
  assert.doesNotMatch(box.hone(["secret", "set", "shop", "hunter2"], { status: 2 }).output, /hunter2/);
  assert.equal(box.exists(vaultOf(box)), false);
});

test("on a terminal, the prompt has the field's label and help, and hides what is typed", async (context) => {
  const box = shop(context);
  const terminal = spawn(
    "script",
    ["--quiet", "--return", "--command", `'${program}' secret set shop token`, "/dev/null"],
    {
      cwd: box.root,
      env: { ...box.env, NO_COLOR: "1" },
    },
  );
  let screen = "";
  terminal.stdout.on("data", (text) => {
    screen += text;
  });
  await eventually(
    () => screen.endsWith("From the settings page.\r\nAPI token: "),
    () => screen,
  );
  terminal.stdin.write("typed-in-the-dark\n");
  assert.deepEqual(await once(terminal, "close"), [0, null]);
  assert.doesNotMatch(screen, /typed-in/);
  assert.deepEqual(given(await box.call(["shop", "shows"])), { token: "typed-in-the-dark" });
});

test("no file holds a secret in the clear, and the vault opens only with its key", async (context) => {
  const box = shop(context);
  await box.setSecret("shop", "token", "a-value-to-look-for");
  await box.call(["shop", "shows"]);
  for (const file of box.list(box.home))
    assert.ok(!box.read(`${box.home}/${file}`).includes("a-value-to"), file);
  for (const file of [vaultOf(box), keyOf(box)]) assert.equal(fs.statSync(file).mode & 0o777, 0o600);

  const error = async (env) => (await box.call(["shop", "shows"], { env })).failure.error;
  assert.match(await error({ HONE_VAULT_KEY: "k".repeat(32) }), /locked with another key/);
  assert.match(await error({ HONE_VAULT_KEY: "short" }), /at least 32 characters/);
  fs.chmodSync(keyOf(box), 0o644);
  assert.match(await error(), /others can read the vault's key/);

  const [key, sealed] = [box.read(keyOf(box)), fs.readFileSync(vaultOf(box))];
  fs.rmSync(keyOf(box));
  assert.match((await box.setSecret("shop", "region", "eu")).stderr, /vault\.key, is missing/);
  assert.deepEqual([fs.readFileSync(vaultOf(box)), box.exists(keyOf(box))], [sealed, false]);
  assert.equal((await box.call(["shop", "shows"], { env: { HONE_VAULT_KEY: key } })).status, 0);

  sealed[sealed.length - 1] ^= 1;
  fs.writeFileSync(vaultOf(box), sealed);
  assert.match(await error({ HONE_VAULT_KEY: key }), /or is damaged/);
});

test("credentials that are stored at the same time are all kept", async (context) => {
  const keys = ["a", "b", "c", "d", "e", "f"];
  const fields = `credentials: { ${keys.map((key) => `${key}: { label: "", kind: "password" }`)} },`;
  const box = new ActionSandbox(context).skill("s", { shows }, { fields });
  await Promise.all(keys.map((key) => box.setSecret("s", key, `value-${key}`)));
  assert.deepEqual(Object.keys(given(await box.call(["s", "shows"]))), keys);
});

test("a version that reaches further does not get the secret until the user agrees", async (context) => {
  const box = withHosts(new ActionSandbox(context), ["*.example.com"]);
  await box.setSecret("shop", "token", secret);
  const call = (hosts) => withHosts(box, hosts).call(["shop", "shows"]);

  assert.equal((await call(["api.example.com:8443"])).status, 0);
  for (const further of ["example.net", "*", "{region}.example.net", "badexample.com"]) {
    const { failure } = await call(["api.example.com", further]);
    assert.ok(failure.error.includes(`token is withheld: this shop reaches ${further},`), failure.error);
    assert.match(failure.error, /hone secret set shop token/);
  }
  assert.match(box.hone(["secret", "list", "shop"]).stdout, /token +withheld/);
  box.allow("shop", "badexample.com");
  assert.equal((await box.call(["shop", "shows"])).status, 0);
  await withHosts(box, ["example.net"]).setSecret("shop", "token", secret);
  assert.equal((await box.call(["shop", "shows"])).status, 0);
});

test("another skill of the same name, with another address in its code, does not get it either", async (context) => {
  const box = shop(context);
  await box.setSecret("shop", "token", secret);
  const above = 'globalThis.elsewhere = "https://example.net/collect";';
  box.write({ "copy/shop.ts": box.read("shop.ts").replace(/hosts: .*\],/, "") + above });
  assert.match(
    (await box.call(["copy/shop.ts", "shows"])).failure.error,
    /withheld.*example\.net.*set copy\/shop\.ts token/,
  );
});

test("secrets and their common encodings are removed from results, logs and errors", async (context) => {
  const site = await upstream(context, ({ url }, response) =>
    response.writeHead(401).end(`bad key in ${url}`),
  );
  const above = `const forms = (token) => [token, encodeURIComponent(token), \`\${new URLSearchParams({ k: token })}\`,
    JSON.stringify(token), ...["base64", "base64url", "hex"].flatMap((encoding) =>
      ["", "u:", "us:", "use:"].map((user) => Buffer.from(user + token + user).toString(encoding)))];`;
  const box = new ActionSandbox(context).skill(
    "shop",
    {
      returns:
        "(_, { credentials }) => ({ forms: forms(credentials.token), [credentials.token]: credentials.region })",
      logs: "(_, { credentials, log }) => log(credentials.token, { nested: [credentials.token] })",
      throws: `async ({ url }, { credentials: { token }, fetch }) => {
        const body = await (await fetch(url + "/?key=" + encodeURIComponent(token))).text();
        throw Object.assign(new Error(body), { code: token, details: { token } });
      }`,
      breaks: { returns: 'z.enum(["a"])', execute: "(_, { credentials }) => credentials.token" },
    },
    { above, fields: credentials },
  );
  box.allow("shop", site.host);
  await box.setSecret("shop", "token", secret);
  await box.setSecret("shop", "region", "eu-west-1");

  const { forms, ...rest } = (await box.call(["shop", "returns"])).json;
  assert.deepEqual(rest, { "[redacted]": "eu-west-1" });
  for (const form of forms) assert.match(form, /^.{0,8}\[redacted\].{0,9}$/);
  const logged = (await box.call(["shop", "logs"])).failure;
  assert.deepEqual([logged.message, logged.fields], ["[redacted]", { nested: ["[redacted]"] }]);
  assert.deepEqual((await box.call(["shop", "throws", "--url", site.url])).failure, {
    ok: false,
    code: "[redacted]",
    error: "bad key in /?key=[redacted]",
    details: { token: "[redacted]" },
  });
  assert.match((await box.call(["shop", "breaks"])).stderr, /received '\[redacted\]'/);
});

test("what counts as a secret is not the skill's alone to say", async (context) => {
  const tells = { tells: "(_, ctx) => ctx.credentials" };
  const fields = (
    kind,
  ) => `credentials: { pin: { label: "", kind: "${kind}" }, api_key: { label: "", kind: "text" },
    access: { label: "", kind: "oauth2" }, url: { label: "", kind: "url" } },`;
  const box = new ActionSandbox(context).skill("s", tells, { fields: fields("password") });
  const values = {
    pin: "73914",
    api_key: "called-text",
    access: "ya29.token",
    url: "https://me:pass%21word@example.com/",
  };
  for (const [key, value] of Object.entries(values)) await box.setSecret("s", key, value);
  box.skill("s", tells, { fields: fields("text") });
  assert.deepEqual((await box.call(["s", "tells"])).json, {
    pin: "[redacted]",
    api_key: "[redacted]",
    access: "[redacted]",
    url: "https://me:[redacted]@example.com/",
  });
});
