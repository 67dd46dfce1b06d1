#include <nlohmann/json.hpp>

#include "cli/verdict_output.hpp"
#include "eval/verdict/compare.hpp"
#include "eval/verdict/pooled.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using Finding = eval::ComparedCase::Finding;

constexpr size_t most_cases_named = 5;

std::string result_in_words(const eval::CaseResult& result, bool has_repeats) {
  return has_repeats && result.count.runs > 0 ? fraction(result.count) : std::string(name_of(result.status));
}

std::string change_in_words(const eval::ComparedCase& compared, bool has_repeats) {
  if (!compared.after) return "removed, was " + result_in_words(*compared.before, has_repeats);
  if (!compared.before) return "added, " + result_in_words(*compared.after, has_repeats);
  std::string text = formatted("{} → {}", result_in_words(*compared.before, has_repeats),
                               result_in_words(*compared.after, has_repeats));
  if (compared.before->score != compared.after->score)
    text += formatted(", score {} → {}", eval::percent(*compared.before->score),
                      eval::percent(*compared.after->score));
  if (compared.p_value) text += formatted(", p = {:.2g}", *compared.p_value);
  return text;
}

std::string finding_mark(Finding finding, const Stream& out) {
  using enum eval::Verdict::Kind;
  if (finding == Finding::none) return " ";
  if (finding == Finding::undecided) return mark_of(undecided, out);
  return mark_of(finding == Finding::regression ? failed : passed, out);
}

void write_case(const eval::ComparedCase& compared, bool has_repeats, Stream& out) {
  if (compared.change() == "unchanged" && compared.warnings.empty() && compared.finding == Finding::none)
    return;
  if (compared.arm == eval::without_skill && !compared.is_matched()) return;
  const std::string arm =
      compared.arm == eval::with_skill ? "" : formatted(" ({})", replace_all(compared.arm, "_", " "));
  out.line(formatted("{} {}  {}", finding_mark(compared.finding, out), printable(compared.case_id + arm),
                     change_in_words(compared, has_repeats)));
  for (const std::string& warning : compared.warnings) out.line("    " + printable(warning));
}

std::string difference_in_words(const eval::Difference& difference) {
  std::string text = "differs: " + replace_all(difference.part, "_", " ");
  // The other parts are digests, which would tell a reader nothing.
  if (!is_one_of(difference.part, {"skill", "case", "fixtures", eval::judge_part})) {
    const auto shown = [](const std::string& value) { return value.empty() ? "unknown" : shortened(value); };
    text += formatted(", {} → {}", shown(difference.before), shown(difference.after));
  }
  if (difference.cases.empty()) return text;
  const auto named = std::span(difference.cases).first(std::min(difference.cases.size(), most_cases_named));
  text += ", in " + join(named, ", ");
  return named.size() == difference.cases.size()
             ? text
             : formatted("{} and {} more", text, difference.cases.size() - named.size());
}

void write_comparison(const eval::Comparison& comparison, Console& console) {
  for (const std::string& warning : comparison.warnings) console.warn(warning);
  for (const eval::Difference& difference : comparison.differences)
    console.out.line("  " + printable(difference_in_words(difference)));
  for (const eval::ComparedCase& compared : comparison.cases)
    write_case(compared, comparison.suite.has_value(), console.out);
  std::vector<std::string> totals;
  for (const std::string_view change : {"unchanged", "changed", "added", "removed"}) {
    if (const auto count = std::ranges::count(comparison.cases, change, &eval::ComparedCase::change))
      totals.push_back(formatted("{} {}", count, change));
  }
  if (comparison.suite && comparison.suite->drop != eval::Drop::none)
    totals.push_back(formatted("p = {:.2g} for the suite", comparison.suite->p_value));
  console.out.line("  " + join(totals, ", "));
  write_verdict(comparison.verdict, console);
}

Exit run(const Arguments& arguments, Console& console) {
  console.json = console.json || arguments.value("format") == "json";
  const eval::Comparison comparison = eval::compare_saved(arguments.operands[0], arguments.operands[1]);
  if (console.json) {
    console.document(eval::comparison_json(comparison));
  } else {
    write_comparison(comparison, console);
  }
  return arguments.has("fail-on-regression") ? exit_for(comparison.verdict) : Exit::yes;
}

}  // namespace

Command eval_compare_command() {
  return {
      .name = "eval compare",
      .position = 540,
      .summary = "Show how two reports differ, with no agent run",
      .operands = "BEFORE AFTER",
      .flags = {{.name = "fail-on-regression", .help = "Exit 1 for a regression, and 2 if it cannot tell"},
                {.name = "format",
                 .help = "How to show it",
                 .takes = Takes::one,
                 .value_name = "FORMAT",
                 .choices = {"text", "json"}}},
      .examples = {{"hone eval compare old/result.json pdf-tools-workspace",
                    "An old report, and the newest run"}},
      .run = run};
}

}  // namespace hone::cli
