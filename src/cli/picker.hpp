#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/console.hpp"

// Questions for a person at a terminal. They are drawn on stderr, and Ctrl-C or Escape throws Interrupted.
namespace hone::cli {

struct Choice {
  std::string label;
  std::string detail;
  bool is_chosen = false;
};

// Whether there is a person to ask.
bool can_ask(const Console& console);

// The labels of one or more. Typing narrows the list.
std::vector<std::string> pick(Console& console, std::string_view question, std::vector<Choice> choices);

// No, unless the answer is `y`.
bool confirm(Console& console, std::string_view question);

// Made printable, and cut to fit one line of the terminal.
std::string fitted(std::string_view text);

}  // namespace hone::cli
