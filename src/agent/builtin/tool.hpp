#pragma once

#include "model/model.hpp"
#include "support/json.hpp"

namespace hone::agent {

// More than this of one result would crowd a small model's window.
inline constexpr size_t largest_tool_result = 30'000;

struct ToolOutput {
  std::string text;
  bool is_error = false;
  std::string activated;  // The skill that the call brought in, if any.
};

struct Tool {
  model::Tool definition;
  // `arguments` is an object. A model's mistake is an output with is_error; what is thrown ends the answer.
  std::function<ToolOutput(const Json& arguments, Deadline deadline)> call;
};

// One of those in templates/agent/tools.json.
model::Tool own_tool(std::string_view name);

// A name that every API takes, and that none of `tools` has.
std::string free_tool_name(std::string_view wanted, std::span<const Tool> tools);

ToolOutput call_tool(std::span<const Tool> tools, const model::ToolCall& call, Deadline deadline);

}  // namespace hone::agent
