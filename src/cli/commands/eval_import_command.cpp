#include "cli/eval_input.hpp"
#include "cli/model_flags.hpp"
#include "eval/suite/import.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const eval::Suite suite = open_suite(arguments.operands[0], {}, console);
  if (extension_of(suite.file.native()) != ".json")
    throw Error(ErrorCode::usage, formatted("{} is no evals.json", display(suite.file)),
                "give the path of that file");
  const std::vector<Path> files =
      eval::import_suite(suite, real_path(arguments.value("output", suite.file.parent_path().native())));
  if (console.json) console.document({{"ok", true}, {"files", files}});
  if (!console.json)
    console.verdict(true, formatted("wrote {}, with {}", display(files[0]),
                                    counted(suite.cases.size() + suite.holdouts.size(), "case")));
  return Exit::yes;
}

}  // namespace

Command eval_import_command() {
  return {.name = "eval import",
          .position = 580,
          .summary = "Turn an evals.json into an eval.yaml and case files",
          .operands = "EVALS_JSON",
          .flags = {value_flag("output", "DIR", "Where to, if not beside it")},
          .examples = {{"hone eval import evals/evals.json",
                        "To add rules, fixtures or turns; it also runs as it is"}},
          .run = run};
}

}  // namespace hone::cli
