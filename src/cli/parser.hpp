#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace hone::cli {

// Takes the command's name out of the words, which may start with global flags. Empty if there is none.
std::string take_command_name(std::vector<std::string>& words);

// Throws a usage error for an unknown flag, a bad value, or the wrong number of operands.
Arguments parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace hone::cli
