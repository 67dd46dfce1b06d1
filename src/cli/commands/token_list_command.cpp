#include "cli/command.hpp"
#include "cli/install_output.hpp"
#include "gateway/tokens.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& /*arguments*/, Console& console) {
  Json tokens = Json::array();
  std::vector<std::vector<std::string>> rows;
  for (const gateway::Caller& caller : gateway::list_tokens()) {
    tokens.push_back({{"name", caller.name}, {"allow", caller.grants}, {"created", caller.created}});
    rows.push_back(
        {caller.name, caller.created.substr(0, caller.created.find('T')), join(caller.grants, ", ")});
  }
  if (console.json) {
    console.document({{"ok", true}, {"tokens", std::move(tokens)}});
  } else if (rows.empty()) {
    console.note("there are no tokens; make one with `hone token create`");
  } else {
    write_table(console.out, rows);
  }
  return Exit::yes;
}

}  // namespace

Command token_list_command() {
  return {.name = "token list",
          .position = 420,
          .summary = "List tokens, and what each allows",
          .examples = {{"hone token list", "Their names, never the tokens themselves"}},
          .run = run};
}

}  // namespace hone::cli
