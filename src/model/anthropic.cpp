#include <map>

#include "model/protocols.hpp"
#include "model/service.hpp"
#include "support/event_stream.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::model {
namespace {

// The API wants a limit. Every current model allows this much.
constexpr uint64_t longest_answer = 32'000;

// Gathers the events of a Messages stream.
class Blocks {
 public:
  explicit Blocks(const Request& request) : request_(request) {}

  void add(const nlohmann::json& event) {
    const std::string type = text_at(event, "type");
    if (type == "message_start") {
      reply_.model = text_at(value_at(event, "message"), "model");
      add_usage(value_at(value_at(event, "message"), "usage"));
    } else if (type == "content_block_start" && value_at(event, "content_block").is_object()) {
      Block& block = blocks_[count_at(event, "index")] = {.fields = event["content_block"]};
      add_text(text_at(block.fields, "text"));
    } else if (type == "content_block_delta") {
      add_delta(blocks_[count_at(event, "index")], value_at(event, "delta"));
    } else if (type == "message_delta") {
      add_usage(value_at(event, "usage"));
      const std::string reason = text_at(value_at(event, "delta"), "stop_reason");
      if (reason == "max_tokens") reply_.cut_by = "the limit on its length";
      if (reason == "model_context_window_exceeded") reply_.cut_by = "the length of the model's window";
      if (reason == "refusal") reply_.cut_by = "the provider's content filter";
    }
    is_finished = is_finished || type == "message_stop";
  }

  Reply finish() {
    Json content = Json::array();
    for (auto& [index, block] : blocks_) {
      for (const auto& [field, text] : block.added) block.fields[field] = text_at(block.fields, field) + text;
      const std::string type = text_at(block.fields, "type");
      if (type == "tool_use") finish_call(block);
      // The API refuses to be sent an empty text.
      if (type != "text" || !trim(text_at(block.fields, "text")).empty()) content.emplace_back(block.fields);
    }
    reply_.message.echo = wire_text(content);
    return std::move(reply_);
  }

  bool is_finished = false;

 private:
  struct Block {
    nlohmann::json fields = nlohmann::json::object();
    std::map<std::string, std::string> added;
    std::string input;
  };

  void add_text(const std::string& text) {
    reply_.message.text += text;
    if (!text.empty() && request_.on_text) request_.on_text(text);
  }

  void add_delta(Block& block, const nlohmann::json& delta) {
    for (const char* field : {"text", "thinking", "signature"}) {
      if (delta.contains(field)) block.added[field] += text_at(delta, field);
    }
    block.input += text_at(delta, "partial_json");
    add_text(text_at(delta, "text"));
  }

  // Counts are running totals, and `input_tokens` leaves out what was read from or written to the cache.
  void add_usage(const nlohmann::json& usage) {
    const uint64_t cached = count_at(usage, "cache_read_input_tokens");
    const uint64_t input =
        count_at(usage, "input_tokens") + count_at(usage, "cache_creation_input_tokens") + cached;
    reply_.usage = {.input = std::max(reply_.usage.input, input),
                    .cached = std::max(reply_.usage.cached, cached),
                    .output = std::max(reply_.usage.output, count_at(usage, "output_tokens"))};
  }

  void finish_call(Block& block) {
    const std::string arguments =
        block.input.empty() ? as_text(value_at(block.fields, "input")) : block.input;
    const nlohmann::json input = parse_json(arguments);
    block.fields["input"] = input.is_object() ? input : nlohmann::json::object();
    reply_.calls.push_back({text_at(block.fields, "id"), text_at(block.fields, "name"), arguments});
  }

  const Request& request_;
  Reply reply_;
  std::map<uint64_t, Block> blocks_;
};

Json blocks_of(const Message& message) {
  if (message.role == Message::Role::assistant) return parse_ordered_json(message.echo);
  if (message.role == Message::Role::user) return Json::array({{{"type", "text"}, {"text", message.text}}});
  return Json::array({{{"type", "tool_result"},
                       {"tool_use_id", message.answered.id},
                       {"content", message.text},
                       {"is_error", message.is_error}}});
}

// The results of calls that were made together must come in one message.
Json messages_of(const Request& request) {
  Json messages = Json::array();
  for (const Message& message : request.messages) {
    const char* role = message.role == Message::Role::assistant ? "assistant" : "user";
    for (const Json& block : blocks_of(message)) {
      if (messages.empty() || messages.back()["role"] != role)
        messages.push_back({{"role", role}, {"content", Json::array()}});
      messages.back()["content"].push_back(block);
    }
  }
  // With tools, all of this is likely to be sent again, and what is cached costs a tenth.
  if (!request.tools.empty()) messages.back()["content"].back()["cache_control"] = {{"type", "ephemeral"}};
  return messages;
}

class Anthropic : public Model {
 public:
  explicit Anthropic(const Endpoint& endpoint) : service_(endpoint) {}

  Reply complete(const Request& request) override {
    Blocks blocks(request);
    EventReader events(largest_reply, [&](std::string_view /*name*/, std::string_view data) {
      blocks.add(service_.read_event(data));
    });
    service_.call({.path = "/v1/messages",
                   .body = wire_text(body_of(request)),
                   .deadline = request.deadline,
                   .on_note = request.on_note,
                   .on_body = [&](std::string_view bytes) { events.feed(bytes); }});
    if (!blocks.is_finished) throw service_.unfinished();
    return blocks.finish();
  }

 private:
  Json body_of(const Request& request) const {
    Json body = {{"model", service_.endpoint.name},
                 {"max_tokens",
                  request.most_output == 0 ? longest_answer : std::min(request.most_output, longest_answer)},
                 {"stream", true},
                 {"messages", messages_of(request)}};
    if (!request.system.empty()) body["system"] = request.system;
    for (const auto& [name, description, schema] : request.tools)
      body["tools"].push_back(
          {{"name", name}, {"description", description}, {"input_schema", parse_ordered_json(schema)}});
    return body;
  }

  Service service_;
};

}  // namespace

std::unique_ptr<Model> open_anthropic(const Endpoint& endpoint) {
  return std::make_unique<Anthropic>(endpoint);
}

}  // namespace hone::model
