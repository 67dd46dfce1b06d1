#include "cli/lint_output.hpp"
#include "lint/audit/audit.hpp"
#include "lint/baseline.hpp"
#include "skill/selection.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  lint::Report report =
      lint::audit_skills(select_skills(arguments.operands, current_folder(), Search::untrusted));
  if (arguments.has("baseline") && !arguments.has("write-baseline")) {
    report.accepted = lint::Baseline(real_path(arguments.value("baseline"))).remove_accepted(report.findings);
  }
  return conclude(std::move(report), arguments, console);
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .position = 40,
          .summary = "Look through skills for secrets and dangerous content, running nothing",
          .operands = "[SKILL...]",
          .flags = report_flags(),
          .examples = {{"hone audit ./downloaded-skill", "Before you trust a stranger's skill"},
                       {"hone audit --format sarif", "For GitHub code scanning"}},
          .run = run};
}

}  // namespace hone::cli
