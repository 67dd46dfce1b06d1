#pragma once

#include <span>
#include <string>
#include <variant>

#include "action/call.hpp"

namespace hone::action {

struct CommandHelp {
  std::string text;
};

struct CommandCall {
  Call call;
  std::string warning;
};

using CommandLine = std::variant<CommandHelp, CommandCall, Failure>;

// Reads "ACTION WORDS --param value ..." with the SDK's parser, which a built script uses too. `invocation`
// is what help shows before the action. None of the skill's code runs.
CommandLine read_command_line(const Manifest& manifest, std::span<const std::string> words,
                              std::string_view invocation);

}  // namespace hone::action
