#include "cli/diagnostic_text.hpp"
#include "cli/eval_input.hpp"
#include "cli/model_flags.hpp"
#include "eval/validation.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

Json as_json(const eval::Validation& validation) {
  Json findings = Json::array();
  for (const Diagnostic& finding : validation.findings) {
    findings.push_back({{"level", level_name(finding.level)},
                        {"path", finding.path},
                        {"line", finding.span.line},
                        {"column", finding.span.column},
                        {"message", finding.message},
                        {"hint", finding.hint}});
  }
  return {{"path", validation.subject.native()},
          {"ok", !has_errors(validation.findings)},
          {"cases", validation.cases},
          {"findings", std::move(findings)}};
}

void write_validation(const eval::Validation& validation, Console& console) {
  for (const Diagnostic& finding : validation.findings) write_diagnostic(console.out, finding);
  std::vector<std::string> counts;
  if (validation.cases > 0) counts.push_back(counted(validation.cases, "case"));
  for (const auto& [level, noun] : {std::pair(Level::error, "error"), std::pair(Level::warn, "warning")}) {
    if (const size_t count = count_level(validation.findings, level)) counts.push_back(counted(count, noun));
  }
  console.verdict(!has_errors(validation.findings), formatted("{}: {}", display(validation.subject),
                                                              counts.empty() ? "valid" : join(counts, ", ")));
}

Exit run(const Arguments& arguments, Console& console) {
  std::vector<eval::Validation> validations;
  if (arguments.has("skill")) validations.push_back(eval::validate_skill(arguments.value("skill")));
  if (!arguments.has("skill") || !arguments.operands.empty()) {
    for (const Path& file : eval::find_suites(suite_operand(arguments)))
      validations.push_back(eval::validate_suite(file, {.holdout_folder = arguments.value("holdout-dir")},
                                                 arguments.has("holdout")));
  }
  const bool is_valid =
      std::ranges::none_of(validations, [](auto& each) { return has_errors(each.findings); });
  Json checked = Json::array();
  for (const eval::Validation& validation : validations) {
    if (console.json) checked.push_back(as_json(validation));
    if (!console.json) write_validation(validation, console);
  }
  if (console.json) console.document({{"ok", is_valid}, {"checked", std::move(checked)}});
  return is_valid ? Exit::yes : Exit::no;
}

}  // namespace

Command eval_validate_command() {
  return {
      .name = "eval validate",
      .position = 500,
      .summary = "Check a suite and its cases, with no model",
      .operands = "[SKILL]",
      .flags = {value_flag("skill", "DIR", "Check this skill itself: its name, description and references"),
                {.name = "holdout", .help = "Say why a holdout cannot be used, which may show its text"},
                holdout_folder_flag()},
      .examples = {{"hone eval validate", "Every suite of the workspace"}},
      .run = run};
}

}  // namespace hone::cli
