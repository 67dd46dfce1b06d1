#include "agent/transcript.hpp"

#include "support/json_fields.hpp"

#include "support/text.hpp"

namespace hone::agent {
namespace {

constexpr std::string_view roles[] = {"user", "assistant", "tool_call", "tool_result", "activation", "error"};

Json entry_json(const Event& event) {
  Json entry = {{"role", roles[static_cast<size_t>(event.kind)]}, {"turn", event.turn}};
  switch (event.kind) {
    case Event::Kind::tool_call: {
      const Json arguments = parse_ordered_json(event.arguments);
      entry["tool_call"] = {{"id", event.call_id},
                            {"name", event.name},
                            {"arguments", arguments.is_object() ? arguments : Json::object()}};
      break;
    }
    case Event::Kind::tool_result:
      entry["tool_result"] = {{"call_id", event.call_id},
                              {"status", event.is_error ? "error" : "success"},
                              {"content", event.text}};
      break;
    case Event::Kind::activation:
      entry["skill"] = event.name;
      break;
    default:
      entry["content"] = event.text;
  }
  return entry;
}

Event parse_entry(Event::Kind kind, const nlohmann::json& entry) {
  Event event{.kind = kind,
              .text = text_at(entry, "content"),
              .name = text_at(entry, "skill"),
              .turn = std::max<size_t>(count_at(entry, "turn"), 1)};
  if (kind == Event::Kind::tool_call) {
    const nlohmann::json& call = value_at(entry, "tool_call");
    const nlohmann::json& arguments = value_at(call, "arguments");
    event.name = text_at(call, "name");
    event.call_id = text_at(call, "id");
    event.arguments = arguments.is_null() ? "{}" : as_text(arguments);
  } else if (kind == Event::Kind::tool_result) {
    const nlohmann::json& result = value_at(entry, "tool_result");
    event.call_id = text_at(result, "call_id");
    event.is_error = is_one_of(text_at(result, "status"), {"error", "failed"});
    if (result.contains("content")) event.text = as_text(result["content"]);
  }
  return event;
}

}  // namespace

std::vector<std::string> activated_skills(std::span<const Event> events) {
  std::vector<std::string> names;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::activation && !is_one_of(event.name, names)) names.push_back(event.name);
  }
  return names;
}

Json transcript_json(std::span<const Event> events) {
  Json entries = Json::array();
  for (const Event& event : events) entries.push_back(entry_json(event));
  return entries;
}

Transcript parse_transcript(const nlohmann::json& entries) {
  Transcript events;
  if (!entries.is_array()) return events;
  for (const nlohmann::json& entry : entries) {
    const auto* role = std::ranges::find(roles, text_at(entry, "role"));
    if (role != std::end(roles)) events.push_back(parse_entry(static_cast<Event::Kind>(role - roles), entry));
  }
  return events;
}

}  // namespace hone::agent
