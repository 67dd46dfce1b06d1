// The promises of docs/security.md about hosts. Every server here is on loopback, and so must be granted;
// tests/real/actions.test.mjs has the rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionSandbox, actionSkill, fetchText, upstream } from "../harness/actions.mjs";

const get = (box, url, options) => box.call(["s", "get", "--url", url], options);
const hostsOf = (box, skill) =>
  box.hone(["allow", skill, "--json"], { status: 0 }).json.hosts.map(({ host }) => host);

test("a refusal names the host and the command that grants it, which opens that port alone", async (context) => {
  const [site, neighbour] = [await upstream(context), await upstream(context)];
  const box = new ActionSandbox(context).skill("s", { get: fetchText }).skill("other", { get: fetchText });
  const { status, failure } = await get(box, site.url);
  assert.deepEqual([status, failure.code, site.connections], [1, "HOST_NOT_ALLOWED", 0]);

  const [, command] = /run `hone (.*)`/.exec(failure.error);
  assert.equal(command, `allow s ${site.host}`);
  box.hone(command.split(" "), { status: 0 });
  assert.equal((await get(box, site.url)).json, "ok");
  assert.equal((await get(box, neighbour.url)).failure.code, "HOST_NOT_ALLOWED");
  assert.equal((await box.call(["other", "get", "--url", site.url])).failure.code, "HOST_NOT_ALLOWED");

  box.hone(["allow", "s", site.url, "--remove"], { status: 0 });
  assert.equal((await get(box, site.url)).failure.code, "HOST_NOT_ALLOWED");
  assert.deepEqual([site.connections, neighbour.connections], [1, 0]);
});

test("nothing that a skill says of itself opens a loopback address, however that is spelt", async (context) => {
  const site = await upstream(context);
  const fields = `hosts: ["*", "localhost", "${site.host}"],`;
  const box = new ActionSandbox(context).skill("s", { get: fetchText }, { fields });
  box.allow("s", "*");
  box.allow("s", "127.0.0.1");
  for (const host of [
    "127.0.0.1",
    "localhost",
    "LOCALHOST.",
    "2130706433",
    "0x7f.1",
    "127.1",
    "[::ffff:127.0.0.1]",
  ]) {
    assert.match(
      (await get(box, `http://${host}:${site.port}/`)).failure.error,
      /is a private or loopback address/,
      host,
    );
  }
  assert.equal(site.connections, 0);
});

test("an address that is stored as a credential opens its own port", async (context) => {
  const [site, neighbour] = [await upstream(context), await upstream(context)];
  const fields = `credentials: { base: { label: "Base", kind: "text" } },`;
  const box = new ActionSandbox(context).skill("s", { get: fetchText }, { fields });
  for (const value of [`${site.url}/api`, site.host]) {
    await box.setSecret("s", "base", value);
    assert.equal((await get(box, site.url)).json, "ok");
    assert.deepEqual(hostsOf(box, "s"), [site.host]);
    assert.equal((await get(box, neighbour.url)).failure.code, "HOST_NOT_ALLOWED");
  }
  assert.equal((await get(box, neighbour.url, { env: { HONE_SECRET_S_BASE: neighbour.url } })).json, "ok");
});

test("each redirect is checked, and credentials do not follow one to another origin", async (context) => {
  const target = await upstream(context);
  const site = await upstream(context, (_, response) =>
    response.writeHead(307, { location: target.url }).end(),
  );
  const box = new ActionSandbox(context).skill("s", {
    get: `async ({ url }) => (await fetch(url, { headers: { authorization: "a", cookie: "b", "x-other": "c" } })).text()`,
  });
  box.allow("s", site.host);
  assert.ok((await get(box, site.url)).failure.error.includes(`hone allow s ${target.host}`));
  assert.equal(target.connections, 0);

  box.allow("s", target.host);
  assert.equal((await get(box, site.url)).json, "ok");
  const { authorization, cookie, "x-other": other } = target.requests[0].headers;
  assert.deepEqual([authorization, cookie, other], [undefined, undefined, "c"]);
});

test("a parameter cannot steer a request to another host, or add to it", async (context) => {
  const [site, other] = [await upstream(context), await upstream(context)];
  const box = new ActionSandbox(context).skill("s", {
    steer: `async ({ part }) => (await fetch(\`http://\${part}${site.host}/\`)).text()`,
    header: `async ({ part }) => (await fetch("${site.url}", { method: "POST", body: "ab", headers: JSON.parse(part) })).text()`,
  });
  box.allow("s", site.host);
  for (const ending of ["/", "#", "?", "\\", "\\@"]) {
    assert.equal(
      (await box.call(["s", "steer", "--part", other.host + ending])).failure.code,
      "HOST_NOT_ALLOWED",
    );
  }
  const send = (headers) => box.call(["s", "header", "--part", JSON.stringify(headers)]);
  assert.match((await send({ a: "b\r\nx-added: 1" })).failure.error, /line break/);
  assert.equal(
    (await send({ host: other.host, "content-length": "0", "transfer-encoding": "chunked" })).json,
    "ok",
  );
  assert.deepEqual(
    site.requests.map(({ headers, body }) => [headers.host, `${body}`]),
    [[site.host, "ab"]],
  );
  assert.equal(other.connections, 0);
});

test("without `hosts`, a skill reaches the addresses in its own code, and none from its prose or libraries", (context) => {
  const above = `import doc from "./SKILL.md";
    import settings from "./settings.json";
    import { endpoint } from "library";
    // https://comment.example
    const HOST = "constant.example";
    const API = "https://Plain.example/v1";`;
  const fields = `doc: doc + "https://inline-doc.example", repository: "https://repository.example",
    author: { name: "A", url: "https://author.example" }, logo: '<svg xmlns="http://www.w3.org/2000/svg"/>',
    credentials: { team: { label: "", kind: "text", required: false, placeholder: "https://placeholder.example", help: "https://help.example" } },`;
  const actions = {
    help: {
      description: '"https://description.example"',
      params: 'z.object({ id: z.string().describe("https://describe.example") })',
      execute: `({ id }, ctx) => [API, endpoint, settings.base, \`https://\${HOST}:8443/\${id}\`, "https://joined" + ".example/" + id,
        \`https://\${ctx.credentials.team}.teams.example/\`, \`https://\${id}.steered.example\`, \`https://api.\${id}\`,
        "See https://sentence.example", new Error("https://error.example")]`,
    },
  };
  const box = new ActionSandbox(context).write({
    "s/skill.ts": actionSkill("s", actions, { above, fields }),
    "s/SKILL.md": "https://doc.example",
    "s/settings.json": '{"base": "https://settings.example/", "homepage": "https://homepage.example"}',
    "s/node_modules/library/package.json": "{}",
    "s/node_modules/library/index.js": 'exports.endpoint = "https://library.example";',
  });
  const own = ["constant.example:8443", "joined.example", "plain.example", "settings.example"];
  assert.deepEqual(hostsOf(box, "s"), [...own, "{team}.teams.example"]);
  const env = { HONE_SECRET_S_TEAM: "acme" };
  assert.match(box.hone(["allow", "s"], { env }).stdout, /^ {2}acme\.teams\.example$/m);

  box.write({ "s/skill.ts": actionSkill("s", actions, { above, fields: 'hosts: ["declared.example"],' }) });
  assert.deepEqual(hostsOf(box, "s"), ["declared.example"]);
});

test("an address counts whatever its result is called, and may be made of local constants", (context) => {
  const get = {
    params:
      'z.object({ base: z.string().default("https://default.example").describe("https://describe.example") })',
    execute: `async (_, ctx) => {
      const doc = await ctx.fetch("https://doc.example/1");
      const repository = "https://repository.example/1";
      const host = "local.example";
      const site = ctx.credentials.team;
      const urls = [\`https://\${host}/1\`, \`https://\${site}.teams.example\`];
      return { doc, repository, urls, title: await ctx.fetch("https://title.example"), help: "https://help.example" };
    }`,
  };
  const fields = 'credentials: { team: { label: "", kind: "text", required: false } },';
  assert.deepEqual(hostsOf(new ActionSandbox(context).skill("s", { get }, { fields }), "s.ts"), [
    ...["default.example", "doc.example", "local.example", "repository.example", "title.example"],
    "{team}.teams.example",
  ]);
});

test("allow refuses what is not a host, and a file that it cannot read", (context) => {
  const box = new ActionSandbox(context).skill("s", { get: fetchText });
  for (const host of ["a b", "example.com/path", "api.*.com", "example.com:99999"]) {
    assert.match(box.hone(["allow", "s", host], { status: 2 }).stderr, /is not a host/);
  }
  const file = `${box.home}/.config/hone/allowed-hosts.json`;
  box.write({ [file]: '{"version": 2}' });
  assert.match(box.hone(["allow", "s", "example.com"], { status: 2 }).stderr, /upgrade hone/);
  assert.equal(box.read(file), '{"version": 2}');
});
