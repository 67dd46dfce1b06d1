// OpenAI's Responses API, which Codex speaks. A tool in a namespace is named NAMESPACE.TOOL here.
import {
  checkCallsArePaired,
  inputPieces,
  inputText,
  namedEvent,
  openaiError,
  parseInput,
  pieces,
  textOf,
} from "./scripted-protocol.mjs";

const qualified = (namespace, name) => (namespace ? `${namespace}.${name}` : name);

function readItem(item) {
  if (item.type?.endsWith("_output"))
    return { role: "tool", text: textOf(item.output), callId: item.call_id };
  if (item.type?.endsWith("_call")) {
    const input = item.input ?? parseInput(item.arguments);
    const made = { id: item.call_id, name: qualified(item.namespace, item.name), input };
    return { role: "assistant", text: "", calls: [made] };
  }
  if (item.content === undefined || !item.role) return [];
  return { role: item.role === "developer" ? "system" : item.role, text: textOf(item.content) };
}

function readTools(tools, namespace) {
  return tools.flatMap(({ type, name = type, description, parameters, tools: inner }) =>
    type === "namespace"
      ? readTools(inner, name)
      : { name: qualified(namespace, name), description, parameters },
  );
}

function read({ instructions, input = [], tools = [] }) {
  const items = typeof input === "string" ? [{ role: "user", content: input }] : input;
  const system = instructions ? [{ role: "system", text: instructions }] : [];
  const additional = items.flatMap((item) => (item.type === "additional_tools" ? item.tools : []));
  return { messages: [...system, ...items.flatMap(readItem)], tools: readTools([...tools, ...additional]) };
}

/** Each output item has its finished form, its form when it is announced, and the events in between. */
function messageOutput(text, id) {
  const part = { type: "output_text", text, annotations: [] };
  const item = { id, type: "message", role: "assistant", status: "completed", content: [part] };
  const events = [
    { type: "response.content_part.added", part: { ...part, text: "" } },
    ...pieces(text).map((delta) => ({ type: "response.output_text.delta", delta })),
    { type: "response.output_text.done", text },
    { type: "response.content_part.done", part },
  ];
  const opening = { ...item, status: "in_progress", content: [] };
  return { item, opening, events: events.map((event) => ({ ...event, content_index: 0 })) };
}

function callOutput(made) {
  const [name, namespace] = made.name.split(".").reverse();
  const item = {
    id: `fc_${made.id}`,
    type: "function_call",
    status: "completed",
    call_id: made.id,
    name,
    namespace,
    arguments: inputText(made),
  };
  const events = [
    ...inputPieces(made).map((delta) => ({ type: "response.function_call_arguments.delta", delta })),
    { type: "response.function_call_arguments.done", arguments: item.arguments },
  ];
  return { item, opening: { ...item, status: "in_progress", arguments: "" }, events };
}

const outputsOf = (reply, request) => [
  ...(reply.text ? [messageOutput(reply.text, `msg_${request.step}`)] : []),
  ...reply.calls.map(callOutput),
];

function whole(reply, request) {
  const { input, cached, output } = reply.usage;
  return {
    id: `resp_${request.step}`,
    object: "response",
    created_at: 1_767_225_600,
    model: request.model,
    status: reply.cut ? "incomplete" : "completed",
    incomplete_details: reply.cut ? { reason: "max_output_tokens" } : null,
    output: outputsOf(reply, request).map(({ item }) => item),
    usage: {
      input_tokens: input,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: input + output,
    },
  };
}

function stream(reply, request) {
  const response = whole(reply, request);
  const begun = { ...response, status: "in_progress", incomplete_details: null, output: [], usage: null };
  const itemEvents = ({ item, opening, events }, index) =>
    [
      { type: "response.output_item.added", item: opening },
      ...events.map((event) => ({ ...event, item_id: item.id })),
      { type: "response.output_item.done", item },
    ].map((event) => ({ ...event, output_index: index }));
  const events = [
    { type: "response.created", response: begun },
    ...outputsOf(reply, request).flatMap(itemEvents),
    { type: `response.${response.status}`, response },
  ].map((event, index) => namedEvent({ ...event, sequence_number: index }));
  return { events: events.slice(0, -1), closing: events.slice(-1) };
}

export const openaiResponses = {
  name: "responses",
  chatRoute: "POST /v1/responses",
  takesKey: true,
  streamType: "text/event-stream",
  read,
  check: ({ messages }) => checkCallsArePaired(messages),
  wantsStream: (body) => body.stream === true,
  stream,
  streamError: (message) =>
    namedEvent({
      type: "response.failed",
      response: { object: "response", status: "failed", error: { code: "server_error", message } },
    }),
  whole,
  errorBody: openaiError,
};
