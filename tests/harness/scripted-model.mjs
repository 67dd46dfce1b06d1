// A model that says what a script tells it to, over the APIs of Ollama, OpenAI and Anthropic.
//
// A script is a list of steps, or a function from the request to a step. A step is one of:
//   "text"                              an answer
//   { text, calls, thinking, usage }    any of them; each call is made by `call(name, input)`
//   (request) => step                   may be async
//   { status, message, code, retryAfter, headers }    a refusal, in the protocol's own shape
//   { text, cut: true }                 the answer stops at the token limit
//   { text, error: "why" }              an error in mid-stream, under status 200
//   { text, drop: true }                the connection breaks
//   { text, unfinished: true }          the response ends cleanly, without its closing event
//   { text, hang: true }                nothing more comes; with no text, not even headers
// With `times` and `afterwards`, a step is given that many times to one conversation, then the other step.
//
// The step is chosen by how many replies of the model the conversation has answered, with tool results or a
// new turn. So retries, side calls and parallel conversations never move a script on.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { anthropic } from "./scripted-anthropic.mjs";
import { defaultModels, ollama } from "./scripted-ollama.mjs";
import { openaiChat } from "./scripted-openai-chat.mjs";
import { openaiResponses } from "./scripted-openai-responses.mjs";
import { Refusal } from "./scripted-protocol.mjs";

const protocols = [ollama, openaiChat, openaiResponses, anthropic];

/** Of each reply. `input` includes `cached`. */
export const defaultUsage = { input: 100, cached: 40, output: 10 };

/** A step that calls one tool. An `input` that is a string is sent as it is, to play a model's broken JSON. */
export const call = (name, input = {}) => ({ calls: [{ name, input }] });

/** A step that makes the calls of several at once. */
export const together = (...steps) => ({ calls: steps.flatMap((step) => step.calls) });

function countAnsweredReplies(messages) {
  const spoken = messages.filter(({ role }) => role !== "system");
  return spoken.filter(({ role }, index) => role !== "assistant" && spoken[index - 1]?.role === "assistant")
    .length;
}

/** The one shape in which a request is recorded, whatever its protocol. */
function normalise(protocol, { url, headers }, body) {
  const { messages, tools } = protocol.read(body);
  const textsOf = (role) => messages.filter((message) => message.role === role).map(({ text }) => text);
  return {
    protocol: protocol.name,
    path: url,
    headers,
    key: headers["x-api-key"] ?? headers.authorization?.replace(/^Bearer /, ""),
    model: body.model,
    messages, // { role: "system" | "user" | "assistant" | "tool", text, calls?, callId? }
    tools, // { name, description, parameters }
    system: textsOf("system").join("\n"),
    prompt: textsOf("user").at(-1) ?? "",
    toolResults: textsOf("tool"),
    text: messages.map(({ text }) => text).join("\n"),
    step: countAnsweredReplies(messages),
    body,
  };
}

function parseBody(text) {
  try {
    return text === "" ? {} : JSON.parse(text);
  } catch (error) {
    throw new Refusal(400, error.message);
  }
}

function sendJson(response, status, value, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
}

function stream(response, protocol, reply, request) {
  if (reply.hang && reply.text === "") return;
  const { events, closing } = protocol.stream(reply, request);
  response.writeHead(200, { "content-type": protocol.streamType, "cache-control": "no-cache" });
  for (const event of events) response.write(event);
  if (reply.hang) return;
  if (reply.drop) response.write("", () => response.destroy());
  else if (reply.unfinished) response.end();
  else response.end(reply.error ? protocol.streamError(reply.error) : closing.join(""));
}

function sendWhole(response, protocol, reply, request) {
  if (reply.error) throw new Refusal(500, reply.error);
  if (reply.drop || reply.unfinished) response.destroy();
  else if (!reply.hang) sendJson(response, 200, protocol.whole(reply, request));
}

export class ScriptedModel {
  /** Each request for a reply, refused or not, as `normalise` gives it. */
  requests = [];
  /** "METHOD PATH" of every request. */
  visits = [];
  #attempts = new Map();
  #server = createServer({ noDelay: true }, (incoming, response) => this.#serve(incoming, response));

  /**
   * `models` is what Ollama has: see scripted-ollama.mjs. With `key`, OpenAI and Anthropic refuse any other.
   * `record: false` is for benchmarks. `script` may be replaced at any time.
   */
  constructor(script, { models = defaultModels, key, record = true } = {}) {
    Object.assign(this, { script, models, key, record });
  }

  async listen(port = 0) {
    await once(this.#server.listen(port, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.#server.address().port}`;
    return this;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** The usual variables, which point a client of any of the three providers here. */
  get env() {
    const key = this.key ?? "made-up-key-for-the-scripted-model";
    return {
      OLLAMA_HOST: this.url,
      OPENAI_BASE_URL: `${this.url}/v1`,
      OPENAI_API_KEY: key,
      ANTHROPIC_BASE_URL: this.url,
      ANTHROPIC_API_KEY: key,
    };
  }

  async #serve(incoming, response) {
    const path = incoming.url.split("?")[0];
    const route = `${incoming.method} ${path}`;
    if (this.record) this.visits.push(route);
    const protocol = protocols.find(({ chatRoute, routes }) => chatRoute === route || routes?.[route]);
    if (!protocol) return response.writeHead(404).end("404 page not found");
    try {
      const body = parseBody(await readText(incoming));
      if (route === protocol.chatRoute) await this.#chat(protocol, incoming, body, response);
      else sendJson(response, 200, protocol.routes[route](body, this));
    } catch (error) {
      // A fault of the script itself must show, and not be retried.
      const refusal = error instanceof Refusal ? error : new Refusal(400, `scripted model: ${error.stack}`);
      sendJson(response, refusal.status, protocol.errorBody(refusal), refusal.headers);
    }
  }

  async #chat(protocol, incoming, body, response) {
    const request = normalise(protocol, incoming, body);
    if (this.record) this.requests.push(request);
    if (protocol.takesKey && this.key && request.key !== this.key) throw new Refusal(401, "invalid API key");
    protocol.check(request, this);
    const script = this.script;
    const step = await this.#resolve(Array.isArray(script) ? script[request.step] : script, request);
    if (step.status) throw new Refusal(step.status, step.message, step);
    const reply = { text: "", thinking: "", ...step, usage: { ...defaultUsage, ...step.usage } };
    reply.calls = (step.calls ?? []).map((made, index) => ({ id: `call_${request.step}_${index}`, ...made }));
    (protocol.wantsStream(body) ? stream : sendWhole)(response, protocol, reply, request);
  }

  async #resolve(step, request) {
    if (step === undefined) throw new Refusal(400, `the script has no step ${request.step + 1}`);
    if (typeof step === "function") return this.#resolve(await step(request), request);
    if (typeof step === "string") return { text: step };
    if (step.times === undefined) return step;
    const conversation = JSON.stringify([request.protocol, request.messages, step]);
    const attempt = (this.#attempts.get(conversation) ?? 0) + 1;
    this.#attempts.set(conversation, attempt);
    return attempt <= step.times ? step : this.#resolve(step.afterwards, request);
  }
}

/** A scripted model that lasts as long as a test. It needs the event loop, so start programs asynchronously. */
export async function scriptedModel(context, script, options) {
  const model = await new ScriptedModel(script, options).listen();
  context.after(() => model.close());
  return model;
}
