#include <charconv>
#include <nlohmann/json.hpp>

#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/model_flags.hpp"
#include "cli/verdict_output.hpp"
#include "eval/verdict/pooled.hpp"
#include "eval/verdict/triggers.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

constexpr size_t usual_repeats = 3;

double threshold_of(const Arguments& arguments) {
  const std::string text = arguments.value("threshold", "0.5");
  double share = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, share).ptr == end && share > 0 && share <= 1) return share;
  throw Error(ErrorCode::usage, formatted("`--threshold` does not take `{}`", text),
              "give a number above 0 and up to 1");
}

eval::TriggerOptions read_options(const Arguments& arguments) {
  eval::TriggerOptions options{.run = read_run_options(arguments),
                               .queries = arguments.value("queries"),
                               .rivals = {arguments.values("rival").begin(), arguments.values("rival").end()},
                               .threshold = threshold_of(arguments)};
  if (!arguments.has("iteration")) options.run.repeats = usual_repeats;
  return options;
}

void write_query(const eval::QueryResult& result, Stream& out) {
  std::vector<std::string> details = {result.query.should_trigger ? "wanted" : "not wanted"};
  for (const auto& [name, runs] : result.rivals)
    details.push_back(formatted("{} in {}", name, counted(runs, "run")));
  if (result.missing > 0) details.push_back(counted(result.missing, "run") + " missing");
  out.line(formatted("{} {} {}  {}", mark_of(result.outcome, out), fraction(result.triggers),
                     printable(shortened(result.query.text)), out.paint(Color::dim, join(details, ", "))));
}

void write_result(const eval::TriggerResult& result, Console& console) {
  for (const eval::QueryResult& query : result.queries) write_query(query, console.out);
  console.out.line("");
  write_verdict(result.verdict(), console);
  const auto in_words = [](const auto& rate) { return rate ? eval::rate_in_words(*rate) : "undefined"; };
  console.out.line(formatted("  precision {}, recall {}, beside {}", in_words(result.precision),
                             in_words(result.recall), counted(result.rivals.size(), "other skill")));
  write_spending_and_files(result.report, console);
}

Exit run(const Arguments& arguments, Console& console) {
  const eval::TriggerOptions options = read_options(arguments);
  eval::Suite suite = eval::suite_for_triggers(suite_operand(arguments));
  eval::apply_overrides(suite, options.run.overrides);
  TrialDisplay display(console, arguments.has("verbose"));
  display.expect(0, false, true);
  display.show_only_errors();
  const eval::TriggerResult result = eval::run_triggers(std::move(suite), options, display.observer());
  display.clear_progress();
  if (console.json) {
    console.document(eval::triggers_json(result));
  } else {
    write_result(result, console);
  }
  return exit_for(result.verdict());
}

}  // namespace

Command eval_triggers_command() {
  std::vector<Flag> flags = {
      value_flag("queries", "FILE", "The queries, if not evals/eval_queries.json"),
      repeated_flag("rival", "SKILL", "Install this skill, or folder of skills, beside it"),
      value_flag("iteration", "N", "Runs of each query, if not 3"),
      value_flag("threshold", "SHARE", "Of those, how many count as triggering, if not 0.5")};
  // Queries have no names and no judge.
  std::ranges::copy_if(eval_engine_flags(), std::back_inserter(flags), [](const Flag& flag) {
    return !is_one_of(flag.name, {"include-case-name", "exclude-case-name", "judge-model"});
  });
  flags.push_back({.name = "verbose", .help = "Show each run", .letter = 'v'});
  return {.name = "eval triggers",
          .position = 570,
          .summary = "Measure whether agents pick a skill for the right requests",
          .operands = "[SKILL]",
          .flags = std::move(flags),
          .examples = {{"hone eval triggers pdf-tools --rival skills",
                        "With the rest of the workspace installed"}},
          .run = run};
}

}  // namespace hone::cli
