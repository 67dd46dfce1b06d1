#include <nlohmann/json.hpp>

#include "cli/action_output.hpp"
#include "cli/command.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const std::string skill = action_skill_name(arguments.operands[0], console);
  const std::string& key = arguments.operands[1];
  if (!action::remove_credential(skill, key)) {
    throw Error(ErrorCode::not_found, formatted("no credential of that name is stored for {}", skill),
                "see `hone secret list`");
  }
  if (console.json) {
    console.document({{"ok", true}, {"skill", skill}, {"key", key}});
  } else {
    console.verdict(true, formatted("removed {} for {}", key, skill));
  }
  return Exit::yes;
}

}  // namespace

Command secret_remove_command() {
  return {.name = "secret remove",
          .position = 340,
          .summary = "Remove a stored credential",
          .operands = "SKILL KEY",
          .examples = {{"hone secret remove stripe secret_key", "Forgets it"}},
          .run = run};
}

}  // namespace hone::cli
