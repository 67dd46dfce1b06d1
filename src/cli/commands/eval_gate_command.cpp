#include <nlohmann/json.hpp>

#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/model_flags.hpp"
#include "cli/verdict_output.hpp"
#include "eval/verdict/gate.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

constexpr size_t most_cases_shown = 8;

std::string counts_of(const eval::GatedCase& gated) {
  return formatted("old {}, new {}", fraction(gated.before), fraction(gated.after));
}

void write_regressed(const eval::GatedCase& gated, Stream& out) {
  out.line(formatted("{} {}  {}", mark_of(eval::Verdict::Kind::failed, out), printable(gated.id),
                     counts_of(gated)));
  if (!gated.did_worse()) return;
  out.line("    " + printable(gated.fault));
  out.line("    new: " + printable(display(gated.failed_run)));
  out.line("    old: " + printable(display(gated.passed_run)));
}

void write_cases(const eval::GateResult& result, Stream& out) {
  const std::vector<std::string>& named = result.verdict().cases;
  for (const std::string& id : std::span(named).first(std::min(named.size(), most_cases_shown)))
    write_regressed(*std::ranges::find(result.cases, id, &eval::GatedCase::id), out);
  size_t shown = std::min(named.size(), most_cases_shown);
  for (const eval::GatedCase& gated : result.cases) {
    if (gated.did_worse() && !is_one_of(gated.id, named) && shown++ < most_cases_shown)
      out.line(
          out.paint(Color::dim, formatted("  {}  {}, which could be chance", gated.id, counts_of(gated))));
  }
  const auto worse = static_cast<size_t>(std::ranges::count_if(result.cases, &eval::GatedCase::did_worse));
  if (worse > most_cases_shown) out.line(formatted("  and {} more that did worse", worse - most_cases_shown));
}

Exit run(const Arguments& arguments, Console& console) {
  const eval::GateOptions options{.run = read_run_options(arguments),
                                  .against = arguments.value("against"),
                                  .screenings = whole_number(arguments, "screen", 0, 1, 1000),
                                  .most_runs = whole_number(arguments, "max-runs", 0)};
  if (options.against.empty())
    throw Error(ErrorCode::usage, "the gate needs a version to compare against",
                "give --against PATH or --against GIT-REF");
  const eval::Suite suite = open_suite(suite_operand(arguments), options.run.overrides, console);
  TrialDisplay display(console, arguments.has("verbose"));
  display.expect(0, true, true);
  display.show_only_errors();
  const eval::GateResult result = eval::run_gate(suite, options, display.observer());
  display.clear_progress();
  if (console.json) {
    console.document(eval::gate_json(result));
  } else {
    write_cases(result, console.out);
    write_verdict(result.verdict(), console);
    write_spending_and_files(result.report, console);
  }
  return exit_for(result.verdict());
}

}  // namespace

Command eval_gate_command() {
  std::vector<Flag> flags = {
      value_flag("against", "PATH|GIT-REF", "The old version of the skill"),
      value_flag("screen", "N", "Run each case at least N times; more finds smaller drops"),
      value_flag("max-runs", "N", "Give up rather than make more agent runs")};
  std::ranges::copy(eval_engine_flags(), std::back_inserter(flags));
  flags.push_back({.name = "verbose", .help = "Show each run", .letter = 'v'});
  return {
      .name = "eval gate",
      .position = 550,
      .summary = "Tell a regression from chance, in as few runs as it takes",
      .operands = "[SKILL]",
      .flags = std::move(flags),
      .examples = {{"hone eval gate --against origin/main", "Exit 1 if this change made the skill worse"}},
      .run = run};
}

}  // namespace hone::cli
