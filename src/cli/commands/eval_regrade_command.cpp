#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/model_flags.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const eval::RunOptions options = read_run_options(arguments);
  const eval::Suite suite = open_suite(suite_operand(arguments), options.overrides, console);
  const Path home = options.home.empty() ? eval::default_home(suite) : options.home;
  const eval::Report earlier = eval::load_report(arguments.value("from", home.native()));
  TrialDisplay display(console, false);
  return write_run_result(eval::regrade_run(suite, earlier, options, display.observer()), console);
}

}  // namespace

Command eval_regrade_command() {
  std::vector<Flag> flags = eval_engine_flags();
  flags.insert(flags.begin(), value_flag("from", "REPORT", "The run to grade, if not the newest"));
  return {.name = "eval regrade",
          .position = 560,
          .summary = "Apply changed checks to saved trials, with no agent run",
          .operands = "[SKILL]",
          .flags = std::move(flags),
          .examples = {{"hone eval regrade pdf-tools", "The newest run, as a new iteration"}},
          .run = run};
}

}  // namespace hone::cli
