// `hone run` on the real Ollama server, and the scripted model beside it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runner } from "../harness/running.mjs";
import { call, scriptedModel } from "../harness/scripted-model.mjs";
import { confineToLoopback } from "../peers/loopback.mjs";
import { serveOllama } from "../peers/ollama.mjs";
import { tinyChatModel, tinyEmbeddingModel } from "../peers/tiny-model.mjs";

confineToLoopback();

const answer = ["It", " is", " done."];
const command = { name: "run_command", input: { command: "echo made > out.txt" } };

const library = {
  worker: tinyChatModel({ answer, call: command }),
  reader: tinyChatModel({ answer, call: { name: "activate_skill", input: { name: "tables" } } }),
  plain: tinyChatModel({ answer }),
  narrow: tinyChatModel({ answer, contextLength: 512 }),
  endless: tinyChatModel({ answer, endless: true, contextLength: 512 }),
  embedder: tinyEmbeddingModel(),
};

async function onOllama(context, ...names) {
  const box = await runner(context);
  box.ollama = await serveOllama(context, Object.fromEntries(names.map((name) => [name, library[name]])));
  Object.assign(box.env, box.ollama.env);
  return box;
}

const sendFile = (box, model, text, options) =>
  box.write({ "ask/prompt.md": text }).finish(["run", "./ask", "--model", model, "--json"], options);

test("a model's tool call is carried out, and its answer printed", async (context) => {
  const box = await onOllama(context, "worker");
  const run = await box.ask(["--model", "worker", "--workdir", "made"]);
  assert.equal(run.stdout, "It is done.\n");
  assert.equal(box.read("made/out.txt"), "made\n");
});

test("an activation is recorded, with the server's count of tokens", async (context) => {
  const box = await onOllama(context, "reader");
  const { transcript, usage } = (await box.ask(["--model", "ollama/reader", "--json"])).json;
  assert.equal(transcript.find(({ role }) => role === "activation").skill, "tables");
  // Two for the call and three for the answer, each with its end mark.
  assert.equal(usage.outputTokens, 7);
});

test("a model without tools gets the skill inline, and the user is told", async (context) => {
  const run = await (await onOllama(context, "plain")).ask(["--model", "plain"]);
  assert.equal(run.stdout, "It is done.\n");
  assert.match(run.stderr, /does not support tools/);
});

test("a prompt that is longer than the default window and hone's first guess is read whole", async (context) => {
  const box = await onOllama(context, "plain");
  const run = await sendFile(box, "plain", "x".repeat(9000));
  assert.ok(run.json.usage.inputTokens > 9000, run.stdout);
  assert.doesNotMatch(box.ollama.log, /truncating input/);
});

test("a prompt that is longer than the model's window is refused", async (context) => {
  const run = await sendFile(await onOllama(context, "narrow"), "narrow", "x".repeat(600), { status: 2 });
  assert.match(run.json.error, /context length.*512 tokens/);
});

test("an answer that fills the window is a failure", async (context) => {
  const run = await sendFile(await onOllama(context, "endless"), "endless", "Go on.", { status: 2 });
  assert.match(run.json.error, /cut/);
});

test("an unknown model and one for embeddings are named as such", async (context) => {
  const box = await onOllama(context, "embedder");
  await box.fails(["--model", "absent"], /ollama pull absent/);
  await box.fails(["--model", "embedder"], /not a chat model/);
});

test("with no model named, one that can chat is chosen", async (context) => {
  const box = await onOllama(context, "embedder");
  await box.fails([], /ollama pull /);
  box.ollama.add("talker", tinyChatModel({ answer, tools: true }));
  const run = await box.ask();
  assert.match(run.stderr, /using the model ollama\/talker/);
  assert.equal(run.stdout, "It is done.\n");
});

for (const [provider, variable, path] of [
  ["openai", "OPENAI_BASE_URL", "/v1"],
  ["anthropic", "ANTHROPIC_BASE_URL", ""],
]) {
  test(`a call makes the round trip through Ollama's own rendering of the ${provider} API`, async (context) => {
    const box = await onOllama(context, "worker");
    await box.ask(["--model", `${provider}/worker`, "--workdir", "made"], {
      env: { [variable]: box.ollama.url + path },
    });
    assert.equal(box.read("made/out.txt"), "made\n");
  });
}

/** A value with each number, time and id replaced by its type. */
function shapeOf(value, key) {
  if (Array.isArray(value)) return value.map((item) => shapeOf(item));
  if (typeof value === "number" || /^(id|created_at)$/.test(key)) return typeof value;
  if (typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, part]) => [name, shapeOf(part, name)]));
}

async function post(url, path, body) {
  const response = await fetch(url + path, { method: "POST", body: JSON.stringify(body) });
  const lines = (await response.text()).trim().split("\n").map(JSON.parse);
  return { status: response.status, type: response.headers.get("content-type").split(";")[0], lines };
}

test("the scripted model answers and refuses as the real server does", async (context) => {
  const models = [
    { name: "worker" },
    { name: "plain", capabilities: ["completion"] },
    { name: "narrow", capabilities: ["completion"], contextLength: 512 },
    { name: "embedder", capabilities: ["embedding"] },
  ];
  const ollama = await serveOllama(context, library);
  const script = ({ tools }) => (tools.length > 0 ? call(command.name, command.input) : answer.join(""));
  const scripted = await scriptedModel(context, script, { models });
  const messages = [{ role: "user", content: "Go" }];
  const tools = [{ type: "function", function: { name: command.name, parameters: { type: "object" } } }];
  const echoed = { role: "assistant", tool_calls: [{ function: { name: command.name, arguments: "{}" } }] };
  for (const body of [
    { model: "worker", messages, tools },
    { model: "plain", messages, stream: false },
    { model: "plain", messages, tools },
    { model: "plain", messages, think: true },
    { model: "absent", messages },
    { model: "embedder", messages },
    { model: "worker", messages: [...messages, echoed] },
    { model: "narrow", messages: [{ role: "user", content: "x".repeat(3000) }], truncate: false },
  ]) {
    const [real, ours] = await Promise.all([ollama, scripted].map(({ url }) => post(url, "/api/chat", body)));
    assert.deepEqual(shapeOf(ours), shapeOf(real));
  }
  for (const { name: model } of models) {
    const [real, ours] = await Promise.all(
      [ollama, scripted].map(({ url }) => post(url, "/api/show", { model })),
    );
    assert.deepEqual(ours.lines[0].capabilities, real.lines[0].capabilities);
  }
  const [real, ours] = await Promise.all(
    [ollama, scripted].map(async ({ url }) => (await (await fetch(`${url}/api/tags`)).json()).models[0]),
  );
  assert.deepEqual(Object.keys(ours).sort(), Object.keys(real).sort());
});
