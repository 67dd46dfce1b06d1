#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "cli/picker.hpp"
#include "install/lock_entry.hpp"
#include "install/remove.hpp"

namespace hone::cli {
namespace {

std::vector<std::string> choose_skills(const install::Lock& lock, const Arguments& arguments,
                                       Console& console) {
  std::vector<std::string> words = arguments.operands;
  std::ranges::copy(arguments.values("skill"), std::back_inserter(words));
  if (arguments.has("all") && !words.empty())
    throw Error(ErrorCode::usage, "`--all` takes no names", "give one or the other");
  if (arguments.has("all")) return {"*"};
  if (!words.empty()) return words;
  if (lock.skills.empty() || !may_ask(arguments, console))
    throw Error(ErrorCode::usage, "no skill was named", "give names from `hone list`, a source, or --all");
  std::vector<Choice> choices;
  for (const auto& [name, entry] : lock.skills)
    choices.push_back({.label = name, .detail = install::shown_source(entry)});
  return pick(console, "Remove which skills?", std::move(choices));
}

Exit run(const Arguments& arguments, Console& console) {
  install::Installation installation(is_global(arguments), console_observer(console));
  install::RemoveOptions options{.agents = installation.scope.agents_named(arguments.values("agent")),
                                 .force = arguments.has("force")};
  if (is_one_of("*", arguments.values("agent"))) options.agents.clear();
  const std::vector<std::string> words = choose_skills(installation.lock, arguments, console);
  return carry_out(install::plan_removal(installation, words, options), installation, arguments, console);
}

}  // namespace

Command remove_command() {
  return {.name = "remove",
          .aliases = {"rm", "r"},
          .position = 150,
          .summary = "Remove installed skills, and their entries in the lock",
          .operands = "[NAME...]",
          .flags = {skill_flag("The same as giving names"),
                    agent_flag("Only for these agents"),
                    global_flag(),
                    {.name = "all", .help = "Every skill in the lock"},
                    yes_flag(),
                    force_flag(),
                    dry_run_flag()},
          .examples = {{"hone remove pdf", "One skill, for every agent"},
                       {"hone remove anthropics/skills", "All that came from one source"}},
          .run = run};
}

}  // namespace hone::cli
