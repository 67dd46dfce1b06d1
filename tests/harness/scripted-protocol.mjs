// What the protocols of the scripted model share. Each protocol is an object with:
//   name, chatRoute, takesKey, streamType
//   routes             its other routes: { "METHOD PATH": (body, server) => JSON }
//   read(body)         { messages, tools } in the shape that scripted-model.mjs records
//   check(request, server)    throws the Refusal that the real service would
//   wantsStream(body), stream(reply, request) => { events, closing }, streamError(message)
//   whole(reply, request), errorBody(refusal)
import { STATUS_CODES } from "node:http";

export class Refusal extends Error {
  constructor(status, message = STATUS_CODES[status], { code, retryAfter, headers } = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.headers = { ...headers, ...(retryAfter !== undefined && { "retry-after": String(retryAfter) }) };
  }
}

/** A text in the several parts that a stream brings it in: words, or more if it is long. */
export function pieces(text) {
  const words = text.match(/\s*\S+|\s+/g) ?? [];
  const size = Math.ceil(words.length / 64);
  const count = words.length && Math.ceil(words.length / size);
  return Array.from({ length: count }, (_, index) => words.slice(index * size, (index + 1) * size).join(""));
}

export const inputText = ({ input }) => (typeof input === "string" ? input : JSON.stringify(input));

/** A call's JSON in two parts, neither of which parses alone. */
export function inputPieces(call) {
  const characters = [...inputText(call)];
  const middle = Math.ceil(characters.length / 2);
  return [characters.slice(0, middle).join(""), characters.slice(middle).join("")];
}

/** The input of a call that comes back as JSON text. */
export function parseInput(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Content that is a string, or a list of parts. */
export function textOf(content) {
  if (!Array.isArray(content)) return content ?? "";
  return content.flatMap((part) => part.text ?? []).join("\n");
}

/** A server-sent event that is named after its `type`. */
export const namedEvent = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;

/** The hosted services refuse a call without its result, and a result without its call. */
export function checkCallsArePaired(messages) {
  const calls = new Set(messages.flatMap(({ calls = [] }) => calls.map(({ id }) => id)));
  const results = new Set(messages.filter(({ role }) => role === "tool").map(({ callId }) => callId));
  const unpaired = [...calls, ...results].find((id) => !calls.has(id) || !results.has(id));
  if (unpaired !== undefined || results.has(undefined)) {
    throw new Refusal(400, `tool call ${unpaired} and its result must both be in the conversation`);
  }
}

export function openaiError({ status, message, code }) {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  const usualCode = { 401: "invalid_api_key", 429: "rate_limit_exceeded" }[status] ?? null;
  return { error: { message, type: code ?? type, param: null, code: code ?? usualCode } };
}
