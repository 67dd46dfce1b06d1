#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cli/console.hpp"

namespace hone::cli {

enum class Exit : uint8_t { yes = 0, no = 1, could_not = 2 };

// `many` may be repeated. `words` also takes every word up to the next flag.
enum class Takes : uint8_t { nothing, one, optional_one, many, words };

struct Flag {
  std::string_view name;  // Without its dashes.
  std::string_view help;  // A flag with none is not listed.
  Takes takes = Takes::nothing;
  std::string_view value_name;
  std::vector<std::string_view> choices;
  char letter = 0;
};

struct Arguments {
  std::vector<std::string> operands;
  std::map<std::string_view, std::vector<std::string>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::span<const std::string> values(std::string_view flag) const;
  std::string value(std::string_view flag, std::string_view fallback = "") const;
};

struct Example {
  std::string_view command;
  std::string_view effect;
};

// A file in commands/ defines a function, named after the file, that returns one of these, and the build
// registers it. Parsing, help and completions all derive from it.
struct Command {
  std::string_view name;  // Two words, as in "eval run", make it one of a group.
  std::vector<std::string_view> aliases;
  int position = 0;           // In the list of commands, which follows a skill's life.
  std::string_view summary;   // A command with none is for hone's own use, and is not listed.
  std::string_view operands;  // As in a usage line: "NAME", "SOURCE [FILE]" or "[SKILL...]".
  bool takes_rest = false;    // Every word after the first operand is an operand too, even one like a flag.
  std::vector<std::string_view> operand_choices;
  std::vector<Flag> flags;
  std::vector<Example> examples;
  Exit (*run)(const Arguments&, Console&) = nullptr;
};

std::span<const Command> commands();
const Command* find_command(std::string_view name);
// Throws a usage error that suggests the nearest.
const Command& command_named(std::string_view name);

// The commands whose first word this is, if it is that of a group.
std::vector<const Command*> commands_in(std::string_view group);
// The first word of every command, each once.
std::vector<std::string_view> first_words();

// Those that every command takes.
std::span<const Flag> global_flags();
// A command's own flags, then the global ones.
std::vector<Flag> flags_of(const Command& command);

}  // namespace hone::cli
