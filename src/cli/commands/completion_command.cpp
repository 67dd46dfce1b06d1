#include "cli/parser.hpp"
#include "lint/rule.hpp"
#include "skill/discovery.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

using Words = std::vector<std::string>;

template <class Items>
Words to_words(const Items& items) {
  return {items.begin(), items.end()};
}

// The words that may follow a group's, or with no group the first words.
Words command_names(std::string_view group) {
  Words names;
  for (const Command* command : commands_in(group))
    names.emplace_back(command->name.substr(group.size() + 1));
  return names.empty() ? to_words(first_words()) : names;
}

Words skill_names() {
  const auto workspace = find_workspace(current_folder());
  Words names;
  if (!workspace || !is_folder(workspace->skills_folder)) return names;
  for (const SkillLocation& skill : discover_skills(workspace->skills_folder, Search::outermost)) {
    // A shell would put any other name on the command line unquoted.
    const std::string_view name = base_name(skill.folder);
    if (percent_encode(name) == name) names.emplace_back(name);
  }
  return names;
}

// With no candidates, the shell completes file names.
Words candidates(Words before, std::string_view current) {
  const std::string previous = before.empty() ? "" : before.back();
  const std::string typed = take_command_name(before);
  const Command* command = find_command(typed);
  const std::vector<Flag> flags = flags_of(command != nullptr ? *command : Command());
  Words names;
  for (const Flag& flag : flags) {
    const std::string name = formatted("--{}", flag.name);
    if (previous == name && flag.takes != Takes::nothing)
      return to_words(flag.value_name == "RULE" ? lint::rule_ids() : flag.choices);
    if (!flag.help.empty()) names.push_back(name);
  }
  if (current.starts_with('-')) return names;
  if (command == nullptr || contains(command->operands, "COMMAND")) return command_names(typed);
  return contains(command->operands, "SKILL") ? skill_names() : to_words(command->operand_choices);
}

Exit run(const Arguments& arguments, Console& console) {
  if (!arguments.has("complete")) {
    console.out.write(embedded_file("templates/completion/" + arguments.operands[0]));
    return Exit::yes;
  }
  Words before = arguments.operands;
  std::string current = before.empty() ? "" : before.back();
  if (!before.empty()) before.pop_back();
  // bash passes `--flag=value` as three words.
  if (!before.empty() && before.back() == "=") before.pop_back();
  if (current == "=") current.clear();
  for (const std::string& candidate : candidates(before, current)) {
    if (candidate.starts_with(current)) console.out.line(candidate);
  }
  return Exit::yes;
}

}  // namespace

Command completion_command() {
  return {.name = "completion",
          .position = 990,
          .summary = "Print the completion script for bash, zsh or fish",
          .operands = "SHELL",
          .operand_choices = {"bash", "zsh", "fish"},
          // The scripts call back with --complete and the words typed so far.
          .flags = {{.name = "complete"}},
          .examples = {{"source <(hone completion bash)", "Add this to ~/.bashrc"},
                       {"hone completion fish > ~/.config/fish/completions/hone.fish", "Once"}},
          .run = run};
}

}  // namespace hone::cli
