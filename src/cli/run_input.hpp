#pragma once

#include "cli/command.hpp"

// What the user says to `hone run`, by stdin or at a terminal.
namespace hone::cli {

// These throw if it is empty, too large or not text.
std::string read_piped_prompt();
std::string checked_prompt(std::string text, std::string_view origin);

class Keyboard {
 public:
  explicit Keyboard(Console& console) : console_(console) {}

  // Nothing once the user ends the conversation.
  std::optional<std::string> ask_for_message();

 private:
  std::string read_typed();

  Console& console_;
  bool has_ended_ = false;
};

// Whether something was piped in and never read.
bool has_unread_input();

}  // namespace hone::cli
