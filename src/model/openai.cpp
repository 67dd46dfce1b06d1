#include <map>

#include "model/protocols.hpp"
#include "model/service.hpp"
#include "support/event_stream.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::model {
namespace {

// Gathers the chunks of a Chat Completions stream.
class Chunks {
 public:
  explicit Chunks(const Request& request) : request_(request) {}

  void add(const nlohmann::json& chunk) {
    if (!text_at(chunk, "model").empty()) reply_.model = text_at(chunk, "model");
    if (const nlohmann::json& usage = value_at(chunk, "usage"); usage.is_object()) {
      reply_.usage = {.input = count_at(usage, "prompt_tokens"),
                      .cached = count_at(value_at(usage, "prompt_tokens_details"), "cached_tokens"),
                      .output = count_at(usage, "completion_tokens")};
    }
    for (const nlohmann::json& choice : items_at(chunk, "choices")) {
      add_delta(value_at(choice, "delta"));
      const std::string reason = text_at(choice, "finish_reason");
      if (reason == "length") reply_.cut_by = "the limit on its length";
      if (reason == "content_filter") reply_.cut_by = "the provider's content filter";
      if (reason == "error") reply_.cut_by = "an error at the provider";
      is_finished = is_finished || !reason.empty();
    }
  }

  Reply finish() {
    Json echo = {{"role", "assistant"}, {"content", reply_.message.text}};
    if (!reasoning_.empty()) echo["reasoning_content"] = reasoning_;
    for (auto& [call, extra] : calls_) {
      if (call.id.empty()) call.id = formatted("call_{}_{}", request_.messages.size(), reply_.calls.size());
      // Some servers refuse a history that holds broken arguments.
      const std::string arguments = parse_json(call.arguments).is_object() ? call.arguments : "{}";
      Json& echoed = echo["tool_calls"].emplace_back(
          Json{{"id", call.id},
               {"type", "function"},
               {"function", {{"name", call.name}, {"arguments", arguments}}}});
      if (!extra.is_null()) echoed["extra_content"] = extra;
      reply_.calls.push_back(call);
    }
    reply_.message.echo = wire_text(echo);
    return std::move(reply_);
  }

  bool is_finished = false;

 private:
  struct PartialCall {
    ToolCall call;
    nlohmann::json extra;  // Gemini's signature of its reasoning.
  };

  void add_delta(const nlohmann::json& delta) {
    const std::string text = text_at(delta, "content") + text_at(delta, "refusal");
    reply_.message.text += text;
    if (!text.empty() && request_.on_text) request_.on_text(text);
    reasoning_ += text_at(delta, "reasoning_content");
    for (const nlohmann::json& part : items_at(delta, "tool_calls")) {
      auto& [call, extra] = call_for(part);
      const nlohmann::json& function = value_at(part, "function");
      if (call.name.empty()) call.name = text_at(function, "name");
      if (!value_at(function, "arguments").is_null()) call.arguments += as_text(function["arguments"]);
      if (part.contains("extra_content")) extra = part["extra_content"];
    }
  }

  // Not every server numbers its calls, so a new id starts a new one too.
  PartialCall& call_for(const nlohmann::json& part) {
    const std::string id = text_at(part, "id");
    const auto [place, is_new] = places_.try_emplace(count_at(part, "index"), calls_.size());
    if (!is_new && !id.empty() && id != calls_[place->second].call.id) place->second = calls_.size();
    if (place->second == calls_.size()) calls_.push_back({.call = {.id = id}});
    return calls_[place->second];
  }

  const Request& request_;
  Reply reply_;
  std::string reasoning_;
  std::vector<PartialCall> calls_;
  std::map<uint64_t, size_t> places_;
};

class OpenAi : public Model {
 public:
  explicit OpenAi(const Endpoint& endpoint) : service_(endpoint) {}

  Reply complete(const Request& request) override {
    Chunks chunks(request);
    EventReader events(largest_reply, [&](std::string_view /*name*/, std::string_view data) {
      if (trim(data) != "[DONE]") chunks.add(service_.read_event(data));
    });
    service_.call({.path = "/chat/completions",
                   .body = wire_text(body_of(request)),
                   .deadline = request.deadline,
                   .on_note = request.on_note,
                   .on_body = [&](std::string_view bytes) { events.feed(bytes); }});
    if (!chunks.is_finished) throw service_.unfinished();
    return chunks.finish();
  }

 private:
  Json body_of(const Request& request) const {
    Json body = {{"model", service_.endpoint.name},
                 {"messages", chat_messages(request)},
                 {"stream", true},
                 {"stream_options", {{"include_usage", true}}}};
    if (!request.tools.empty()) body["tools"] = function_tools(request.tools);
    // A limit above the model's own is refused, and that is not known. None is below this.
    constexpr uint64_t least_own_limit = 4096;
    if (request.most_output > 0 && request.most_output <= least_own_limit)
      body[service_.endpoint.is_default_url ? "max_completion_tokens" : "max_tokens"] = request.most_output;
    return body;
  }

  Service service_;
};

}  // namespace

Json chat_messages(const Request& request) {
  Json messages = Json::array();
  if (!request.system.empty()) messages.push_back({{"role", "system"}, {"content", request.system}});
  for (const Message& message : request.messages) {
    if (message.role == Message::Role::assistant) {
      messages.push_back(parse_ordered_json(message.echo));
    } else if (message.role == Message::Role::user) {
      messages.push_back({{"role", "user"}, {"content", message.text}});
    } else {
      messages.push_back(
          {{"role", "tool"}, {"tool_call_id", message.answered.id}, {"content", message.text}});
    }
  }
  return messages;
}

Json function_tools(std::span<const Tool> tools) {
  Json functions = Json::array();
  for (const auto& [name, description, schema] : tools) {
    const Json function = {
        {"name", name}, {"description", description}, {"parameters", parse_ordered_json(schema)}};
    functions.push_back({{"type", "function"}, {"function", function}});
  }
  return functions;
}

std::unique_ptr<Model> open_openai(const Endpoint& endpoint) {
  return std::make_unique<OpenAi>(endpoint);
}

}  // namespace hone::model
