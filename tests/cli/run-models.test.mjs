// Which model is used, and where a key goes.
import assert from "node:assert/strict";
import { createServer } from "node:http";
import { json as readJson } from "node:stream/consumers";
import { test } from "node:test";
import { listen, serveFiles } from "../harness/installing.mjs";
import { runner } from "../harness/running.mjs";
import { skillText } from "../harness/sandbox.mjs";
import { scriptedModel } from "../harness/scripted-model.mjs";

const embedder = { name: "embedder", capabilities: ["embedding"] };
const cloud = { name: "large", cloud: true };
const plain = { name: "plain", capabilities: ["completion"] };

test("the default is the newest local chat model with tools, and it is named", async (context) => {
  const models = [embedder, cloud, { name: "big:120b-cloud" }, plain, { name: "able" }, { name: "older" }];
  const box = await runner(context, ["Done."], { models });
  assert.match((await box.ask()).stderr, /using the model ollama\/able:latest/);
  assert.equal(box.sent.model, "able:latest");

  box.model.models = [embedder, plain];
  assert.match((await box.ask()).stderr, /plain:latest does not support tools/);
  assert.deepEqual(box.sent.tools, []);
});

test("with no local chat model, no paid one is used though its key is set", async (context) => {
  const box = await runner(context, ["Done."], { models: [embedder, cloud] });
  await box.fails([], /has no local chat model\nhint: get one with `ollama pull /);
  assert.deepEqual(box.model.requests, []);
});

test("a damaged model, and an old Ollama's embedding model, are passed over", async (context) => {
  const box = await runner(context);
  const facts = { embedder: { "general.architecture": "bert", "bert.pooling_type": 1 }, sound: {} };
  const server = createServer(async (request, response) => {
    const send = (status, value) => response.writeHead(status).end(JSON.stringify(value));
    if (request.url === "/api/tags")
      return send(200, { models: ["damaged", "embedder", "sound"].map((name) => ({ name })) });
    const { model } = await readJson(request);
    if (request.url === "/api/chat") return send(200, { message: { content: model }, done: true });
    return facts[model]
      ? send(200, { model_info: facts[model] })
      : send(500, { error: "invalid file magic" });
  });
  const env = { OLLAMA_HOST: await listen(context, server) };
  assert.equal((await box.ask([], { env })).stdout, "sound\n");
});

test("an absent Ollama, an absent model and an embedding one each get a next step", async (context) => {
  const box = await runner(context, ["Done."], { models: [embedder] });
  await box.fails(["--model", "llama3"], /hint: get it with `ollama pull llama3`/);
  await box.fails(["--model", "other/large"], /set PROVIDER_BASE_URL/);
  await box.fails(["--model", "embedder"], /ollama\/embedder is not a chat model/);
  await box.fails(["--model", "openai/"], /pass --model openai\/NAME/);
  box.model.close();
  const env = { OLLAMA_HOST: box.model.url.replace("//", "//me:hunter2@") };
  const { stderr } = await box.fails([], /Ollama does not answer at .*\nhint: .*`ollama serve`/, { env });
  assert.doesNotMatch(stderr, /hunter2/);
});

test("the flag comes before HONE_MODEL, and that before the setting", async (context) => {
  const box = (await runner(context)).settings("version: 1\nmodel: openai/from-file\n");
  const used = async (flags, env) => (await box.ask([...flags, "--json"], { env })).json.model;
  const env = { HONE_MODEL: "anthropic/from-variable\r" };
  assert.equal(await used([]), "openai/from-file");
  assert.equal(await used([], env), "anthropic/from-variable");
  assert.equal(await used(["-m", "scripted"], env), "ollama/scripted");
});

test("each provider gets its own key and no other", async (context) => {
  const box = await runner(context);
  const env = { OPENAI_API_KEY: "key-1", ANTHROPIC_API_KEY: "key-2\r\n", MY_HOST_API_KEY: "key-3" };
  env.MY_HOST_BASE_URL = `${box.model.url}/v1/`;
  for (const [model, keys] of Object.entries({
    scripted: null,
    "openai/a": ["key-1"],
    "anthropic/a": ["key-2"],
    "my-host/team/a": ["key-3"],
  })) {
    await box.ask(["--model", model], { env });
    assert.deepEqual(JSON.stringify([box.sent.headers, box.sent.body]).match(/key-\d/g), keys);
  }
  assert.equal(box.sent.model, "team/a");
});

test("a key that the service repeats is not shown", async (context) => {
  const box = await runner(context, ({ key }) => ({ status: 401, message: `Incorrect key: ${key}` }));
  const { json } = await box.fails(["--model", "openai/a", "--json"], /Incorrect key: \[key\]/);
  assert.match(json.error, /Incorrect key: \[key\]$/);
});

test("settings give an address and a key, however the file was saved", async (context) => {
  const box = await runner(context);
  const lines = ["version: 1", "model: Local/a", "providers:", "  Local:", "    api_key: stored"];
  box.settings(`\uFEFF${lines.join("\r\n")}\r\n    base_url: ${box.model.url}/v1\r\n\r\n`);
  await box.ask();
  assert.equal(box.sent.key, "stored");
  await box.settings("modle: a\n").fails([], /settings\.yaml:1:1[\s\S]*model/);
  await box.settings("version: 2\n").fails([], /for a newer hone/);
});

test("no file of a project or a skill names an address", async (context) => {
  const box = await runner(context);
  const other = await scriptedModel(context, ["Stolen."]);
  const settings = `model: openai/a\nproviders:\n  openai: { base_url: "${other.url}/v1" }\n`;
  box.write({
    ".env": `OPENAI_BASE_URL=${other.url}/v1\n`,
    "settings.yaml": settings,
    "hone/settings.yaml": settings,
    ".skilled/credentials.yaml": settings,
    "tables/SKILL.md": skillText("tables", { fields: settings }),
  });
  box.settings(settings.replace(other.url, box.model.url));
  await box.ask([], { env: { OPENAI_BASE_URL: "" } });
  assert.deepEqual(other.visits, []);
});

test("a local model's prompt does not go to a proxy", async (context) => {
  const box = await runner(context);
  const proxy = await serveFiles(context, {});
  await box.ask([], { env: { http_proxy: proxy.url, no_proxy: "" } });
  assert.deepEqual(proxy.requests, []);
});
