#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/json.hpp"

// What an agent did, in one form for every engine.
namespace hone::agent {

struct Event {
  enum class Kind : uint8_t { user, assistant, tool_call, tool_result, activation, error };

  Kind kind = Kind::assistant;
  std::string text;       // A message, a tool's result, or an error.
  std::string name;       // Of the tool that is called, or of the skill that is activated.
  std::string call_id;    // Pairs a result with its call.
  std::string arguments;  // Of a call: a JSON object, as text.
  bool is_error = false;  // Of a result.
  size_t turn = 1;        // Which of the user's messages it follows.
};

// An MCP tool is named mcp__SERVER__TOOL, whatever the engine calls it. Other tools keep the engine's names.
using Transcript = std::vector<Event>;

// Each once, in order.
std::vector<std::string> activated_skills(std::span<const Event> events);

// skilled's format, with the role "activation" added.
Json transcript_json(std::span<const Event> events);
// The reverse. It passes over entries with an unknown role.
Transcript parse_transcript(const nlohmann::json& entries);

}  // namespace hone::agent
