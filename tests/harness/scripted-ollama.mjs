// Ollama's native API, as of 0.24. tests/real/ollama.test.mjs compares this with the real server.
import { createHash } from "node:crypto";
import { pieces, Refusal } from "./scripted-protocol.mjs";

/** A model is { name, capabilities, contextLength, size, cloud }, and only its name is required. */
export const defaultModels = [{ name: "scripted" }];

/** The window of a request that asks for none. */
const defaultWindow = 4096;
const madeAt = "2026-01-01T00:00:00Z";

const tagged = (name) => (name.includes(":") ? name : `${name}:latest`);

function complete(model) {
  const size = model.cloud ? 384 : 2_000_000_000;
  const usual = { capabilities: ["completion", "tools"], contextLength: 131_072, size };
  return { ...usual, ...model, name: tagged(model.name) };
}

function findModel(name, server) {
  if (!name) throw new Refusal(400, "model is required");
  const wanted = tagged(name).toLowerCase();
  const model = server.models.map(complete).find((candidate) => candidate.name.toLowerCase() === wanted);
  if (!model) throw new Refusal(404, `model '${name}' not found`);
  return model;
}

const familyOf = (model) => (model.capabilities.includes("embedding") ? "bert" : "llama");

/** What the list and the details of a model have in common. The list has no capabilities. */
function describe(model) {
  const family = familyOf(model);
  return {
    ...(model.cloud && { remote_model: model.name, remote_host: "https://ollama.com:443" }),
    modified_at: madeAt,
    details: {
      parent_model: "",
      format: model.cloud ? "" : "gguf",
      family,
      families: [family],
      parameter_size: "3.2B",
      quantization_level: "Q4_K_M",
    },
  };
}

function listModel(model) {
  const digest = createHash("sha256").update(model.name).digest("hex");
  return { name: model.name, model: model.name, size: model.size, digest, ...describe(model) };
}

function showModel(model) {
  const family = familyOf(model);
  return {
    template: "{{ .Prompt }}",
    model_info: { "general.architecture": family, [`${family}.context_length`]: model.contextLength },
    capabilities: model.capabilities,
    ...describe(model),
  };
}

/** Counts four bytes to a token. A prompt that is cut is marked `truncated` in the record, and nowhere else. */
function checkWindow(request, model) {
  const { options, truncate, messages, tools = [] } = request.body;
  const window = Math.min(options?.num_ctx ?? defaultWindow, model.contextLength);
  if (Buffer.byteLength(JSON.stringify([messages, tools])) / 4 <= window) return;
  if (truncate === false) throw new Refusal(400, "the input length exceeds the context length");
  request.truncated = true;
}

function check(request, server) {
  const calls = request.messages.flatMap((message) => message.calls ?? []);
  if (calls.some(({ input }) => typeof input === "string")) {
    throw new Refusal(400, "Value looks like object, but can't find closing '}' symbol");
  }
  const model = findModel(request.model, server);
  const can = (capability) => model.capabilities.includes(capability);
  if (request.body.think && !can("thinking")) {
    throw new Refusal(400, `"${request.model}" does not support thinking`);
  }
  if (!can("completion")) throw new Refusal(400, `"${request.model}" does not support chat`);
  if (request.tools.length > 0 && !can("tools")) {
    throw new Refusal(400, `registry.ollama.ai/library/${model.name} does not support tools`);
  }
  checkWindow(request, model);
}

function readMessage({ role, content = "", tool_calls, tool_call_id }) {
  const calls = tool_calls?.map(({ id, function: made }) => ({ id, name: made.name, input: made.arguments }));
  return { role, text: content, ...(calls && { calls }), ...(role === "tool" && { callId: tool_call_id }) };
}

const writeCalls = (calls) =>
  calls.map(({ id, name, input }, index) => ({ id, function: { index, name, arguments: input } }));

function chunk(request, message) {
  const whole = { role: "assistant", content: "", ...message };
  return { model: request.model, created_at: madeAt, message: whole, done: false };
}

// Even after tool calls, the reason is "stop".
function lastChunk(request, { cut, usage }, message = {}) {
  return {
    ...chunk(request, message),
    done: true,
    done_reason: cut ? "length" : "stop",
    total_duration: 4_000_000,
    load_duration: 1_000_000,
    prompt_eval_count: usage.input,
    prompt_eval_duration: 1_000_000,
    eval_count: usage.output,
    eval_duration: 2_000_000,
  };
}

const line = (value) => `${JSON.stringify(value)}\n`;

export const ollama = {
  name: "ollama",
  chatRoute: "POST /api/chat",
  takesKey: false,
  streamType: "application/x-ndjson",
  routes: {
    "GET /api/version": () => ({ version: "0.24.0" }),
    "GET /api/tags": (_, server) => ({ models: server.models.map(complete).map(listModel) }),
    "POST /api/show": (body, server) => showModel(findModel(body.model ?? body.name, server)),
  },
  read: ({ messages = [], tools = [] }) => ({
    messages: messages.map(readMessage),
    tools: tools.map((tool) => tool.function),
  }),
  check,
  wantsStream: (body) => body.stream !== false,
  stream(reply, request) {
    const messages = [
      ...pieces(reply.thinking).map((thinking) => ({ thinking })),
      ...pieces(reply.text).map((content) => ({ content })),
      ...writeCalls(reply.calls).map((made) => ({ tool_calls: [made] })),
    ];
    return {
      events: messages.map((message) => line(chunk(request, message))),
      closing: [line(lastChunk(request, reply))],
    };
  },
  streamError: (error) => line({ error }),
  whole: (reply, request) =>
    lastChunk(request, reply, {
      content: reply.text,
      ...(reply.thinking && { thinking: reply.thinking }),
      ...(reply.calls.length > 0 && { tool_calls: writeCalls(reply.calls) }),
    }),
  errorBody: ({ message }) => ({ error: message }),
};
