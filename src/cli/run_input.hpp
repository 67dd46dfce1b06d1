#pragma once

#include "cli/command.hpp"

// What the user says to `hone run`, by stdin or at a terminal.
namespace hone::cli {

// Throws if it is empty, too large or not text.
std::string read_piped_prompt();

// Nothing once the user ends the conversation.
std::optional<std::string> ask_for_message(Console& console);

// Whether something was piped in and never read.
bool has_unread_input();

}  // namespace hone::cli
