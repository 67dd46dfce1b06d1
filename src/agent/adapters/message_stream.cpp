#include "agent/adapters/message_stream.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::agent {
namespace {

const nlohmann::json::array_t& blocks_of(const nlohmann::json& event) {
  return items_at(value_at(event, "message"), "content");
}

void read_tool_results(const nlohmann::json& event, Recorder& recorder) {
  for (const nlohmann::json& block : blocks_of(event)) {
    if (text_at(block, "type") != "tool_result") continue;
    recorder.return_from(text_at(block, "tool_use_id"), text_of_content(value_at(block, "content")),
                         is_true_at(block, "is_error"));
  }
}

std::string error_of(const nlohmann::json& result) {
  for (const std::string& text : {text_at(value_at(result, "error"), "message"), text_at(result, "result"),
                                  join(texts_at(result, "errors"), "; ")}) {
    if (!text.empty()) return text;
  }
  return text_at(result, "subtype");
}

}  // namespace

model::Usage anthropic_usage(const nlohmann::json& usage) {
  const uint64_t cached = count_at(usage, "cache_read_input_tokens");
  return {.input = count_at(usage, "input_tokens") + count_at(usage, "cache_creation_input_tokens") + cached,
          .cached = cached,
          .output = count_at(usage, "output_tokens")};
}

std::string MessageStream::put_mcp_config() const {
  return put_in_home(".hone/mcp.json", wire_text({{"mcpServers", mcp_servers_json(setup().servers)}}));
}

void MessageStream::read_event(const nlohmann::json& event, Recorder& recorder) {
  if (std::string id = text_at(event, "session_id"); !id.empty()) session_id = std::move(id);
  const std::string type = text_at(event, "type");
  if (type == "system") read_system(event, recorder);
  if (type == "assistant") read_assistant(event, recorder);
  if (type == "user") read_tool_results(event, recorder);
  if (type == "result") read_result(event, recorder);
}

void MessageStream::read_system(const nlohmann::json& event, Recorder& recorder) {
  const std::string subtype = text_at(event, "subtype");
  if (subtype == "init") {
    read_start(event, recorder);
  } else if (subtype == "api_retry") {
    const uint64_t status = count_at(event, "error_status");
    recorder.retry(status, status == 0 ? "the provider cannot be reached"
                                       : formatted("status {} ({})", status, text_at(event, "error")));
  } else if (subtype == "retry") {
    recorder.retry(0, "the provider keeps refusing, and the agent would wait for minutes");
  } else if (subtype == "model_fallback") {
    recorder.answer.model = text_at(event, "fallback_model");
    recorder.remark(text_at(event, "content"));
  }
}

void MessageStream::read_start(const nlohmann::json& event, Recorder& recorder) {
  recorder.answer.model = text_at(event, "model");
  for (const nlohmann::json& server : items_at(event, "mcp_servers")) {
    if (is_one_of(text_at(server, "status"), {"failed", "disconnected", "needs-auth"}))
      recorder.lack_server(text_at(server, "name"));
  }
}

void MessageStream::read_assistant(const nlohmann::json& event, Recorder& recorder) {
  // A failure comes as a message too.
  const std::string whole = text_of_content(value_at(value_at(event, "message"), "content"));
  const bool is_own = value_at(event, "parent_tool_use_id").is_null();
  if (event.contains("error") || whole.starts_with("[API Error: ")) {
    const std::string kind = text_at(event, "error");
    const bool is_telling = is_one_of(kind, {"authentication_failed", "billing_error", "model_not_found"});
    const std::string error = is_telling ? formatted("{} ({})", whole, kind) : whole;
    return is_own && kind != "max_output_tokens" ? recorder.fail(count_at(event, "api_error_status"), error)
                                                 : recorder.remark(error);
  }
  for (const nlohmann::json& block : blocks_of(event)) {
    const std::string type = text_at(block, "type");
    if (type == "text" && is_own) recorder.say(text_at(block, "text"));
    if (type == "tool_use") read_call(block, recorder);
  }
}

void MessageStream::read_call(const nlohmann::json& block, Recorder& recorder) {
  recorder.call(text_at(block, "id"), text_at(block, "name"), as_text(value_at(block, "input")));
}

void MessageStream::read_totals(const nlohmann::json& event, Answer& answer) {
  if (event.contains("usage")) answer.usage = anthropic_usage(event["usage"]);
}

void MessageStream::read_result(const nlohmann::json& event, Recorder& recorder) {
  has_result_ = true;
  read_totals(event, recorder.answer);
  for (const nlohmann::json& denial : items_at(event, "permission_denials"))
    recorder.remark(formatted("the agent denied itself the tool {}", text_at(denial, "tool_name")));
  if (text_at(event, "subtype") == "error_max_turns") return recorder.end_at_limit();
  // The subtype of a failure may be "success".
  if (is_true_at(event, "is_error"))
    return recorder.fail(count_at(event, "api_error_status"), error_of(event));
  if (recorder.answer.message.empty()) recorder.say(text_at(event, "result"));
}

bool MessageStream::conclude(const sandbox::Result& /*result*/, Recorder& /*recorder*/) {
  return std::exchange(has_result_, false);
}

bool MessageStream::invokes(std::string_view message, const PlacedSkill& skill) const {
  const std::string_view first_word = message.substr(0, message.find_first_of(" \t\r\n"));
  return first_word.starts_with('/') &&
         is_one_of(first_word.substr(1), {skill.name, base_name(skill.folder)});
}

}  // namespace hone::agent
