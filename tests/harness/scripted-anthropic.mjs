// Anthropic's Messages API.
import {
  checkCallsArePaired,
  inputPieces,
  namedEvent,
  pieces,
  Refusal,
  textOf,
} from "./scripted-protocol.mjs";

const errorTypes = {
  400: "invalid_request_error",
  401: "authentication_error",
  402: "billing_error",
  403: "permission_error",
  404: "not_found_error",
  413: "request_too_large",
  429: "rate_limit_error",
  529: "overloaded_error",
};

const errorBody = ({ status, message, code }) => ({
  type: "error",
  error: { type: code ?? errorTypes[status] ?? "api_error", message },
});

// Tool results are blocks of a user's message.
function readMessage({ role, content }) {
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : content;
  const ofType = (type) => blocks.filter((block) => block.type === type);
  const results = ofType("tool_result").map((block) => ({
    role: "tool",
    text: textOf(block.content),
    callId: block.tool_use_id,
  }));
  const calls = ofType("tool_use").map(({ id, name, input }) => ({ id, name, input }));
  const text = textOf(ofType("text"));
  if (results.length > 0 && text === "") return results;
  return [...results, { role, text, ...(calls.length > 0 && { calls }) }];
}

function read({ system, messages = [], tools = [] }) {
  return {
    messages: [
      ...(system ? [{ role: "system", text: textOf(system) }] : []),
      ...messages.flatMap(readMessage),
    ],
    tools: tools.map(({ name, description, input_schema }) => ({
      name,
      description,
      parameters: input_schema,
    })),
  };
}

function check({ body, headers, messages }) {
  if (!headers["anthropic-version"]) throw new Refusal(400, "anthropic-version: header is required");
  const missing = ["model", "max_tokens", "messages"].find((field) => body[field] === undefined);
  if (missing) throw new Refusal(400, `${missing}: Field required`);
  const blocks = body.messages.flatMap(({ content }) => content);
  if (blocks.some((block) => block === "" || block.text === "")) {
    throw new Refusal(400, "messages: text content blocks must be non-empty");
  }
  if (blocks.some(({ type, input }) => type === "tool_use" && typeof input !== "object")) {
    throw new Refusal(400, "messages: tool_use.input: Input should be a valid dictionary");
  }
  checkCallsArePaired(messages);
}

/** Each block has its finished form, its form when it is announced, and the deltas in between. */
const thinkingBlock = (thinking) => ({
  block: { type: "thinking", thinking, signature: "c2NyaXB0ZWQ=" },
  opening: { type: "thinking", thinking: "" },
  deltas: [
    ...pieces(thinking).map((piece) => ({ type: "thinking_delta", thinking: piece })),
    { type: "signature_delta", signature: "c2NyaXB0ZWQ=" },
  ],
});

const textBlock = (text) => ({
  block: { type: "text", text },
  opening: { type: "text", text: "" },
  deltas: pieces(text).map((piece) => ({ type: "text_delta", text: piece })),
});

// A call with no input gets one empty delta, rather than "{}".
function callBlock(made) {
  const block = { type: "tool_use", ...made };
  const parts = Object.keys(made.input).length > 0 ? ["", ...inputPieces(made)] : [""];
  const deltas = parts.map((part) => ({ type: "input_json_delta", partial_json: part }));
  return { block, opening: { ...block, input: {} }, deltas };
}

const blocksOf = ({ thinking, text, calls }) => [
  ...(thinking ? [thinkingBlock(thinking)] : []),
  ...(text ? [textBlock(text)] : []),
  ...calls.map(callBlock),
];

function stopReason({ cut, calls }) {
  if (cut) return "max_tokens";
  return calls.length > 0 ? "tool_use" : "end_turn";
}

function whole(reply, request) {
  const { input, cached, output } = reply.usage;
  return {
    id: `msg_${request.step}`,
    type: "message",
    role: "assistant",
    model: request.model,
    content: blocksOf(reply).map(({ block }) => block),
    stop_reason: stopReason(reply),
    stop_sequence: null,
    usage: {
      input_tokens: input - cached,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: cached,
      output_tokens: output,
    },
  };
}

function stream(reply, request) {
  const { usage, stop_reason, ...message } = whole(reply, request);
  const begun = { ...message, content: [], stop_reason: null, usage: { ...usage, output_tokens: 1 } };
  const blockEvents = ({ opening, deltas }, index) => [
    { type: "content_block_start", index, content_block: opening },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const events = [{ type: "message_start", message: begun }, { type: "ping" }];
  const delta = { stop_reason, stop_sequence: null };
  const closing = [
    { type: "message_delta", delta, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ];
  return {
    events: [...events, ...blocksOf(reply).flatMap(blockEvents)].map(namedEvent),
    closing: closing.map(namedEvent),
  };
}

export const anthropic = {
  name: "anthropic",
  chatRoute: "POST /v1/messages",
  takesKey: true,
  streamType: "text/event-stream",
  read,
  check,
  wantsStream: (body) => body.stream === true,
  stream,
  streamError: (message) => namedEvent(errorBody({ status: 529, message })),
  whole,
  errorBody,
};
