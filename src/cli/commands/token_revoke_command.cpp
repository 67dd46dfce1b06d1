#include "cli/command.hpp"
#include "gateway/tokens.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const std::string& name = arguments.operands[0];
  gateway::revoke_token(name);
  if (console.json) {
    console.document({{"ok", true}, {"name", name}});
  } else {
    console.verdict(true, "revoked " + name);
    if (name == gateway::owner_name) console.note("`hone serve` makes another when it next starts");
  }
  return Exit::yes;
}

}  // namespace

Command token_revoke_command() {
  return {.name = "token revoke",
          .position = 430,
          .summary = "End a token, on running servers too",
          .operands = "NAME",
          .examples = {{"hone token revoke triage", "Its next request is refused"},
                       {"hone token revoke owner", "Replace the owner's token, at the next start"}},
          .run = run};
}

}  // namespace hone::cli
