#include <bit>

#include "model/ollama_library.hpp"
#include "model/protocols.hpp"
#include "support/event_stream.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::model {
namespace {

constexpr uint64_t room_for_an_answer = 4096;
constexpr uint64_t largest_window = uint64_t{1} << 20U;

// Gathers the lines of a chat stream.
class Lines {
 public:
  explicit Lines(const Request& request) : request_(request) {}

  void add(const nlohmann::json& line) {
    const nlohmann::json& message = value_at(line, "message");
    const std::string text = text_at(message, "content");
    reply.message.text += text;
    if (!text.empty() && request_.on_text) request_.on_text(text);
    thinking_ += text_at(message, "thinking");
    for (const nlohmann::json& call : items_at(message, "tool_calls")) add_call(call);
    if (!is_true_at(line, "done")) return;
    is_finished = true;
    reply.model = text_at(line, "model");
    reply.usage = {.input = count_at(line, "prompt_eval_count"), .output = count_at(line, "eval_count")};
    if (text_at(line, "done_reason") == "length") reply.cut_by = "the limit on its length";
    Json echo = {{"role", "assistant"}, {"content", reply.message.text}};
    if (!thinking_.empty()) echo["thinking"] = thinking_;
    if (!calls_.empty()) echo["tool_calls"] = calls_;
    reply.message.echo = wire_text(echo);
  }

  Reply reply;
  bool is_finished = false;

 private:
  void add_call(const nlohmann::json& given) {
    const nlohmann::json& function = value_at(given, "function");
    const nlohmann::json& arguments = value_at(function, "arguments");
    ToolCall call{text_at(given, "id"), text_at(function, "name"),
                  arguments.is_null() ? "" : as_text(arguments)};
    if (call.id.empty()) call.id = formatted("call_{}_{}", request_.messages.size(), calls_.size());
    calls_.push_back(
        {{"id", call.id},
         {"function",
          {{"name", call.name}, {"arguments", arguments.is_object() ? Json(arguments) : Json::object()}}}});
    reply.calls.push_back(std::move(call));
  }

  const Request& request_;
  std::string thinking_;
  Json calls_ = Json::array();
};

class Ollama : public Model {
 public:
  explicit Ollama(const Endpoint& endpoint) : service_(endpoint) {}

  Reply complete(const Request& request) override {
    const OllamaModel& model = model_ ? *model_ : model_.emplace(describe(request.deadline));
    if (!request.tools.empty() && !model.takes_tools)
      throw Failure(Failure::Kind::no_tools,
                    formatted("{} does not support tools", service_.endpoint.label()));
    Json body = body_of(request);
    // A prompt's size in tokens can only be guessed, so a window that proves too small is doubled.
    const uint64_t longest = model.longest_window > 0 ? model.longest_window : largest_window;
    const uint64_t guess = (wire_text(body).size() / 3) + (room_for_an_answer * (model.thinks ? 2 : 1));
    // Each change of size loads the model again, so it moves in few steps and never shrinks.
    for (window_ = std::max(window_, std::bit_ceil(guess));; window_ *= 2) {
      body["options"]["num_ctx"] = std::min(window_, longest);
      Lines lines(request);
      try {
        return chat(request, body, lines);
      } catch (const Failure& failure) {
        // What has been shown cannot be taken back.
        if (failure.kind != Failure::Kind::too_long || !lines.reply.message.text.empty()) throw;
        if (window_ < longest) continue;
        throw Failure(failure.kind, formatted("{} ({} tokens)", failure.what(), with_separators(longest)),
                      failure.hint());
      }
    }
  }

 private:
  OllamaModel describe(Deadline deadline) {
    OllamaModel model = describe_model(service_, service_.endpoint.name, deadline);
    if (model.can_chat) return model;
    throw Failure(Failure::Kind::lasting, formatted("{} is not a chat model", service_.endpoint.label()),
                  "see the others with `ollama list`");
  }

  Json body_of(const Request& request) const {
    // By default Ollama drops the start of a prompt that does not fit, and again as a long answer grows.
    Json body = {{"model", service_.endpoint.name},
                 {"messages", chat_messages(request)},
                 {"stream", true},
                 {"truncate", false},
                 {"shift", false}};
    size_t index = request.system.empty() ? 0 : 1;
    for (const Message& message : request.messages) {
      if (message.role == Message::Role::tool) body["messages"][index]["tool_name"] = message.answered.name;
      ++index;
    }
    if (!request.tools.empty()) body["tools"] = function_tools(request.tools);
    if (request.most_output > 0)
      body["options"]["num_predict"] = std::min(request.most_output, largest_window);
    return body;
  }

  Reply chat(const Request& request, const Json& body, Lines& lines) {
    LineReader reader(largest_reply, [&](std::string_view line) {
      if (!trim(line).empty()) lines.add(service_.read_event(line));
    });
    service_.call({.path = "/api/chat",
                   .body = wire_text(body),
                   .deadline = request.deadline,
                   .on_note = request.on_note,
                   .on_body = [&](std::string_view bytes) { reader.feed(bytes); }});
    reader.finish();
    if (!lines.is_finished) throw service_.unfinished();
    return std::move(lines.reply);
  }

  Service service_;
  std::optional<OllamaModel> model_;
  uint64_t window_ = 0;
};

}  // namespace

std::unique_ptr<Model> open_ollama(const Endpoint& endpoint) {
  return std::make_unique<Ollama>(endpoint);
}

}  // namespace hone::model
