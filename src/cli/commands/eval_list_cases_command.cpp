#include "cli/eval_input.hpp"
#include "cli/install_output.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const eval::Suite suite = open_suite(suite_operand(arguments), {}, console);
  Json cases = Json::array();
  std::vector<std::vector<std::string>> rows = {{"ID", "TITLE", "TAG", "PROMPT"}};
  for (const eval::Case* subject : eval::select_cases(suite, {}, {})) {
    cases.push_back({{"id", subject->id},
                     {"title", subject->title},
                     {"tag", subject->tag},
                     {"prompt", subject->prompt()}});
    rows.push_back(
        {subject->id, shortened(subject->title, 40), subject->tag, shortened(trim(subject->prompt()), 60)});
  }
  if (console.json) console.document({{"ok", true}, {"cases", std::move(cases)}});
  if (!console.json) write_table(console.out, rows);
  return Exit::yes;
}

}  // namespace

Command eval_list_cases_command() {
  return {.name = "eval list-cases",
          .position = 510,
          .summary = "List a suite's cases",
          .operands = "[SKILL]",
          .examples = {{"hone eval list-cases pdf-tools", "Each id, title, tag and prompt"}},
          .run = run};
}

}  // namespace hone::cli
