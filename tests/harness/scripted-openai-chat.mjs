// OpenAI's Chat Completions, which most other providers also speak.
import {
  checkCallsArePaired,
  inputPieces,
  inputText,
  openaiError,
  parseInput,
  pieces,
  Refusal,
  textOf,
} from "./scripted-protocol.mjs";

function readMessage({ role, content, tool_calls, tool_call_id }) {
  const readCall = ({ id, function: made }) => ({ id, name: made.name, input: parseInput(made.arguments) });
  return {
    role: role === "developer" ? "system" : role,
    text: textOf(content),
    ...(tool_calls && { calls: tool_calls.map(readCall) }),
    ...(role === "tool" && { callId: tool_call_id }),
  };
}

function check({ body, messages }) {
  if (!body.model) throw new Refusal(400, "you must provide a model parameter");
  const calls = (body.messages ?? []).flatMap((message) => message.tool_calls ?? []);
  if (calls.some((made) => typeof made.function.arguments !== "string")) {
    throw new Refusal(400, "Invalid type for 'function.arguments': expected a string, but got an object.");
  }
  checkCallsArePaired(messages);
}

const writeCall = (made, text) => ({
  id: made.id,
  type: "function",
  function: { name: made.name, arguments: text },
});

function finishReason({ cut, calls }) {
  if (cut) return "length";
  return calls.length > 0 ? "tool_calls" : "stop";
}

const writeUsage = ({ input, cached, output }) => ({
  prompt_tokens: input,
  completion_tokens: output,
  total_tokens: input + output,
  prompt_tokens_details: { cached_tokens: cached },
});

const envelope = (request, object) => ({
  id: `chatcmpl-${request.step}`,
  object,
  created: 1_767_225_600,
  model: request.model,
});

const event = (value) => `data: ${JSON.stringify(value)}\n\n`;

// Only the first part of a call has its id and name.
const callDeltas = (made, index) =>
  [writeCall(made, ""), ...inputPieces(made).map((text) => ({ function: { arguments: text } }))].map(
    (part) => ({ tool_calls: [{ index, ...part }] }),
  );

function stream(reply, request) {
  const chunk = (fields) => event({ ...envelope(request, "chat.completion.chunk"), ...fields });
  const choice = (delta, reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason: reason }] });
  const deltas = [
    { role: "assistant", content: "" },
    ...pieces(reply.thinking).map((text) => ({ reasoning_content: text })),
    ...pieces(reply.text).map((content) => ({ content })),
    ...reply.calls.flatMap(callDeltas),
  ];
  // Usage comes only if asked for, in a chunk with no choices.
  const wantsUsage = request.body.stream_options?.include_usage;
  const usage = wantsUsage ? [chunk({ choices: [], usage: writeUsage(reply.usage) })] : [];
  return {
    events: deltas.map((delta) => choice(delta)),
    closing: [choice({}, finishReason(reply)), ...usage, "data: [DONE]\n\n"],
  };
}

function whole(reply, request) {
  const message = { role: "assistant", content: reply.text || null };
  if (reply.calls.length > 0)
    message.tool_calls = reply.calls.map((made) => writeCall(made, inputText(made)));
  return {
    ...envelope(request, "chat.completion"),
    choices: [{ index: 0, message, finish_reason: finishReason(reply) }],
    usage: writeUsage(reply.usage),
  };
}

export const openaiChat = {
  name: "openai",
  chatRoute: "POST /v1/chat/completions",
  takesKey: true,
  streamType: "text/event-stream",
  read: ({ messages = [], tools = [] }) => ({
    messages: messages.map(readMessage),
    tools: tools.map((tool) => tool.function),
  }),
  check,
  wantsStream: (body) => body.stream === true,
  stream,
  streamError: (message) => event(openaiError({ status: 500, message })),
  whole,
  errorBody: openaiError,
};
