// The public action skills, unchanged: each action in hone's sandbox and under Node, against one stand-in server.
import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ActionSandbox, certificateFor, upstream } from "../harness/actions.mjs";
import { enterOwnNetwork, nameAddresses, outsideAddress } from "../harness/public-network.mjs";
import { repository } from "../harness/sandbox.mjs";
import { corpus } from "./support.mjs";

enterOwnNetwork();

const folders = fs
  .readdirSync(corpus)
  .filter((name) => name.startsWith("officeos-co+skill-"))
  .map((name) => join(corpus, name));
const needFiles = ["google-drive upload_file", "google-drive download_file", "google-drive export_file"];

/** A value that the schema accepts, with every optional property filled in. */
function sampleOf(schema, name) {
  if (schema.default !== undefined) return schema.default;
  if (schema.const !== undefined || schema.enum) return schema.const ?? schema.enum[0];
  if (schema.anyOf) return sampleOf(schema.anyOf[0], name);
  const [type] = [schema.type].flat();
  if (type === "number" || type === "integer") return schema.minimum ?? 2;
  if (type === "boolean") return true;
  if (type === "array") {
    const items = Array.isArray(schema.items)
      ? schema.items
      : Array(schema.minItems || 1).fill(schema.items ?? {});
    return items.map((item) => sampleOf(item, name));
  }
  if (type === "object") {
    const { properties = { key: schema.additionalProperties ?? {} } } = schema;
    return Object.fromEntries(Object.entries(properties).map(([key, inner]) => [key, sampleOf(inner, key)]));
  }
  if (schema.format === "email") return "someone@example.com";
  if (type === "string" && /json/i.test(`${name} ${schema.description}`)) return '{"a":1}';
  return /region|bucket/.test(name) ? "sample" : `${name} é/1`;
}

function credentialsFor({ credentialFields }) {
  const sampleValue = ({ key, kind }) => {
    if (/url$/.test(key)) return "https://service.example";
    return kind === "text" && !key.endsWith("key_id") ? "sample" : `value+of/${key}`;
  };
  return Object.fromEntries(credentialFields.map((field) => [field.key, sampleValue(field)]));
}

/** The definition, bundled as its own tools do it: with the real Zod, and none of hone's SDK. */
async function importUnderNode(box, folder, name) {
  box.write({
    "sdk.mjs": `export { z } from "${repository}/node_modules/zod/index.js"; export const defineSkill = (s) => s;`,
  });
  const flags = ["--bundle", "--format=esm", "--platform=node", "--loader:.md=text", `--outfile=${name}.mjs`];
  box.run("esbuild", [join(folder, "src/skill.ts"), ...flags, "--alias:@harro/skill-sdk=./sdk.mjs"], {
    status: 0,
  });
  return (await import(pathToFileURL(box.path(`${name}.mjs`)))).default;
}

function withoutTimes(text) {
  const moments = /\d{4}-\d\d-\d\dT[\d:.%A]+Z|\d{8}T\d{6}Z|(?<!\d)1\d{9}(\d{3})?\b|(?<=Signature=)\w+/g;
  const durations = /(?<=_ms":)\d+|(?<=duration_ms.*,)\d+(?=\])/g;
  return text.replace(moments, "TIME").replace(durations, "TIME");
}

/** Less what each client adds by itself, and what depends on the time. */
function comparable({ method, url, headers, body }) {
  const own = /^(connection|accept-(encoding|language)|sec-fetch-mode|content-length)$/;
  const kept = Object.entries(headers)
    .filter(([name, value]) => !own.test(name) && !(name === "user-agent" && /^(node|hone\/.*)$/.test(value)))
    .sort();
  return withoutTimes(JSON.stringify([method, url, kept, `${body}`]));
}

const outcomeOf = (run) =>
  run().then(
    (result) => ({ result }),
    () => ({ failed: true }),
  );

test("all 22 load, and their 526 actions make the same requests as under Node", async (context) => {
  assert.equal(folders.length, 22, "the corpus must hold each officeos-co+skill-NAME");
  const box = new ActionSandbox(context);
  const answer = { id: "1", data: [], items: [], results: [], rows: [], docs: [] };
  const realFetch = globalThis.fetch;
  // This process cannot be told of a new authority, and has only loopback to talk to.
  process.env.NODE_TLS_REJECT_UNAUTHORIZED = "0";

  const skills = [];
  const hosts = new Set();
  for (const folder of folders) {
    const manifest = box.hone(["call", folder, "--json"], { status: 0 }).json;
    const definition = await importUnderNode(box, folder, manifest.name);
    assert.deepEqual(Object.keys(manifest.actions), Object.keys(definition.actions));
    const credentials = credentialsFor(manifest);
    const calls = Object.entries(manifest.actions).map(([action, { params: schema }]) => {
      const params = sampleOf(schema, action);
      const { execute, params: parser } = definition.actions[action];
      const underNode = (fetch) =>
        outcomeOf(async () => execute(parser.parse(params), { credentials, fetch }));
      return { action, params, underNode, needsFiles: needFiles.includes(`${manifest.name} ${action}`) };
    });
    // A dry run finds the names that the stand-in must answer to.
    for (const { underNode } of calls.filter(({ needsFiles }) => !needsFiles)) {
      await underNode(async (url) => hosts.add(new URL(url).hostname) && Response.json(answer));
    }
    skills.push({ folder, name: manifest.name, credentials, calls });
  }

  const { tls, env } = certificateFor(box, [...hosts]);
  nameAddresses(box, Object.fromEntries([...hosts].map((host) => [host, outsideAddress])));
  const respond = (_, response) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
  const site = await upstream(context, respond, { address: outsideAddress, port: 443, tls });
  // Its hosts come from parameters, so they cannot be read from its code.
  box.allow("aws", "*.amazonaws.com");

  const counts = { actions: 0, withRequests: 0, withResults: 0 };
  for (const { folder, name, credentials, calls } of skills) {
    for (const [key, value] of Object.entries(credentials))
      assert.equal((await box.setSecret(folder, key, value)).status, 0);
    for (const { action, params, underNode, needsFiles } of calls) {
      const flags = Object.entries(params).map(
        ([key, value]) => `--${key}=${typeof value === "string" ? value : JSON.stringify(value)}`,
      );
      const called = await box.call([folder, action, ...flags], { env });
      const requests = site.requests.splice(0).map(comparable).sort();
      counts.actions++;
      if (needsFiles) {
        assert.match(called.failure.error, /cannot import `fs\/promises`: a skill runs in a sandbox/);
        continue;
      }
      const { result, failed = false } = await underNode(realFetch);
      assert.deepEqual(
        requests,
        site.requests.splice(0).map(comparable).sort(),
        `${name} ${action}\n${called.stderr}`,
      );
      assert.equal(called.status, failed ? 1 : 0, `${name} ${action}\n${called.stderr}`);
      if (requests.length > 0) counts.withRequests++;
      if (failed) continue;
      const expected = withoutTimes(JSON.stringify(result) ?? "null");
      assert.equal(withoutTimes(called.stdout.trim()), expected, `${name} ${action}`);
      counts.withResults++;
    }
  }
  context.diagnostic(JSON.stringify(counts));
  assert.equal(counts.actions, 526);
  assert.ok(counts.withRequests >= 510, JSON.stringify(counts));
});

test("every one builds into a valid skill, five of them long, whose script starts", (context) => {
  const box = new ActionSandbox(context);
  box.hone(["build", ...folders, "--out", "built"], { status: 0 });
  const { findings } = box.hone(["lint", "built", "--json"]).json;
  const errors = findings.filter(({ level }) => level === "error").map(({ rule }) => rule);
  assert.deepEqual(new Set(errors), new Set(["body-line-limit"]));
  const scripts = box.list("built").filter((path) => path.endsWith("scripts/main.mjs"));
  assert.equal(scripts.length, 22);
  for (const script of scripts)
    assert.match(box.run("node", [join("built", script), "--help"], { status: 0 }).stdout, /Actions:/);
});
