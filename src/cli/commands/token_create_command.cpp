#include "cli/command.hpp"
#include "gateway/tokens.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const std::span<const std::string> given = arguments.values("allow");
  if (given.empty()) {
    throw Error(ErrorCode::usage, "a token must allow something",
                "add --allow SKILL, --allow SKILL.ACTION, or --allow '*' for every skill");
  }
  const std::string& name = arguments.operands[0];
  const std::vector<std::string> grants(given.begin(), given.end());
  const std::string token = gateway::create_token(name, grants);
  if (console.json) {
    console.document({{"ok", true}, {"name", name}, {"allow", grants}, {"token", token}});
  } else {
    console.out.line(token);
    console.note("only its hash is kept, so it cannot be shown again");
  }
  return Exit::yes;
}

}  // namespace

Command token_create_command() {
  return {.name = "token create",
          .position = 410,
          .summary = "Make an agent's token for `hone serve`",
          .operands = "NAME",
          .flags = {{.name = "allow",
                     .help = "What it may use: SKILL, SKILL.ACTION, or '*' for all; may be repeated",
                     .takes = Takes::many,
                     .value_name = "WHAT"}},
          .examples = {{"hone token create triage --allow jira --allow gitlab.list_issues",
                        "All of one skill, and one action of another"}},
          .run = run};
}

}  // namespace hone::cli
