#include "cli/command.hpp"

#include "support/format.hpp"

namespace hone::cli {

#define ENTRY(name) Command name();
#include "commands.inc"
#undef ENTRY

std::span<const std::string> Arguments::values(std::string_view flag) const {
  const auto found = flags.find(flag);
  return found == flags.end() ? std::span<const std::string>() : found->second;
}

std::string Arguments::value(std::string_view flag, std::string_view fallback) const {
  return values(flag).empty() ? std::string(fallback) : values(flag).back();
}

std::span<const Command> commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> listed;
#define ENTRY(name) listed.push_back(name());
#include "commands.inc"
#undef ENTRY
    std::ranges::sort(listed, {}, &Command::position);
    return listed;
  }();
  return all;
}

const Command* find_command(std::string_view name) {
  const auto found = std::ranges::find_if(commands(), [&](const Command& command) {
    return command.name == name || is_one_of(name, command.aliases);
  });
  return found == commands().end() ? nullptr : &*found;
}

const Command& command_named(std::string_view name) {
  if (const Command* command = find_command(name)) return *command;
  const std::string_view group = name.substr(0, name.find(' '));
  std::vector<std::string_view> names;
  for (const Command* member : commands_in(group)) names.push_back(member->name);
  throw Error(ErrorCode::usage, formatted("unknown command `{}`", name),
              suggestion(name, names.empty() ? first_words() : names));
}

std::vector<const Command*> commands_in(std::string_view group) {
  const std::string prefix = std::string(group) + " ";
  std::vector<const Command*> members;
  for (const Command& command : commands()) {
    if (command.name.starts_with(prefix)) members.push_back(&command);
  }
  return members;
}

std::vector<std::string_view> first_words() {
  std::vector<std::string_view> words;
  for (const Command& command : commands()) {
    const std::string_view word = command.name.substr(0, command.name.find(' '));
    if (!command.summary.empty() && !is_one_of(word, words)) words.push_back(word);
  }
  return words;
}

std::span<const Flag> global_flags() {
  static const std::vector<Flag> flags = {
      {.name = "json", .help = "Print one JSON document"},
      {.name = "cwd", .help = "Run as if started in DIR", .takes = Takes::one, .value_name = "DIR"},
      {.name = "color",
       .help = "When to use colour",
       .takes = Takes::one,
       .value_name = "WHEN",
       .choices = {"auto", "always", "never"}},
      {.name = "help", .help = "Show help", .letter = 'h'},
      {.name = "version", .help = "Show the version", .letter = 'V'},
  };
  return flags;
}

std::vector<Flag> flags_of(const Command& command) {
  std::vector<Flag> flags = command.flags;
  flags.insert(flags.end(), global_flags().begin(), global_flags().end());
  return flags;
}

}  // namespace hone::cli
