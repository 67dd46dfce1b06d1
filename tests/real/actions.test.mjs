// Action skills among names and addresses that are not private, in a network of the test's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionSandbox, certificateFor, fetchText, upstream } from "../harness/actions.mjs";
import { enterOwnNetwork, nameAddresses, outsideAddress } from "../harness/public-network.mjs";

enterOwnNetwork();

test("a lone file with an emoji, an optional credential and a fixed address works with no set-up", async (context) => {
  const box = new ActionSandbox(context).write({
    "weather.ts": `import { defineSkill, z } from "@harro/skill-sdk";
      export default defineSkill({
        name: "weather", title: "Weather", emoji: "🌦", description: "Tells the weather.", doc: "Ask for a city.",
        credentials: { api_key: { label: "API key", kind: "password", required: false } },
        actions: {
          now: {
            description: "The weather now.",
            params: z.object({ city: z.string() }),
            returns: z.object({ degrees: z.number() }),
            execute: async ({ city }, ctx) => {
              const key = ctx.credentials.api_key ?? "free";
              return (await ctx.fetch(\`https://api.weather.example/now?city=\${encodeURIComponent(city)}&key=\${key}\`)).json();
            },
          },
        },
      });`,
  });
  const { tls, env } = certificateFor(box, ["api.weather.example"]);
  nameAddresses(box, { "api.weather.example": outsideAddress });
  const site = await upstream(context, () => ({ degrees: 11 }), { address: outsideAddress, port: 443, tls });

  const { status, json, stderr } = await box.call(["weather.ts", "now", "--city", "São Paulo"], { env });
  assert.deepEqual([status, json, stderr], [0, { degrees: 11 }, ""]);
  const [{ url, headers }] = site.requests;
  assert.deepEqual([url, headers.host], ["/now?city=S%C3%A3o%20Paulo&key=free", "api.weather.example"]);
});

test("a name is checked before it is dialled, and then the address that it has", async (context) => {
  const fields = `hosts: ["*.wild.example", "{team}.teams.example"], credentials: { team: { label: "", kind: "text" } },`;
  const box = new ActionSandbox(context).skill("s", { get: fetchText }, { fields });
  await box.setSecret("s", "team", "acme");
  const outside = ["a.b.wild.example", "acme.teams.example", "rival.teams.example", "wild.example"];
  nameAddresses(box, {
    ...Object.fromEntries(outside.map((name) => [name, outsideAddress])),
    "inward.wild.example": "127.0.0.1",
  });
  const redirect = ({ url }, response) =>
    url === "/" ? "outside" : response.writeHead(302, { location: url.slice(1) }).end();
  await upstream(context, redirect, { address: outsideAddress, port: 80 });
  const inside = await upstream(context, () => "inside", { port: 80 });
  const get = (url) => box.call(["s", "get", "--url", url]);

  assert.equal((await get("http://a.b.wild.example")).json, "outside");
  assert.equal((await get("http://acme.teams.example")).json, "outside");
  for (const name of ["rival.teams.example", "wild.example", "not-looked-up.example", outsideAddress]) {
    assert.ok((await get(`http://${name}`)).failure.error.endsWith(`run \`hone allow s ${name}\``), name);
  }
  for (const url of ["http://inward.wild.example", "http://acme.teams.example/http://inward.wild.example"]) {
    assert.match(
      (await get(url)).failure.error,
      /inward\.wild\.example:80, which is a private or loopback address/,
    );
  }
  assert.equal(inside.connections, 0);
  assert.match((await get("http://unknown.wild.example")).failure.error, /the name is not known/);

  box.allow("s", "inward.wild.example");
  assert.equal((await get("http://inward.wild.example")).json, "inside");
});
