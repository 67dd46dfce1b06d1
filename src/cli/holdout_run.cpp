#include "cli/holdout_run.hpp"

#include <nlohmann/json.hpp>

#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/install_input.hpp"
#include "cli/model_flags.hpp"
#include "eval/holdout/holdout.hpp"
#include "eval/verdict/pooled.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

// Each would tell of single holdouts, or put their trials in reach.
constexpr std::string_view revealing_flags[] = {
    "include-case-name", "exclude-case-name", "shard",     "resume", "reuse", "format",
    "output-dir",        "workspace",         "event-log", "verbose"};

Exit write_standing(const eval::HoldoutStanding& standing, Console& console) {
  const bool is_sound = !standing.leaks.any();
  for (const std::string& warning : standing.warnings()) console.warn(warning);
  if (console.json) {
    Json document = {{"ok", is_sound}};
    document.update(eval::standing_json(standing));
    console.document(document);
  } else {
    console.verdict(is_sound, standing.uses_in_words());
  }
  return is_sound ? Exit::yes : Exit::no;
}

void write_result(const eval::HoldoutResult& result, Console& console) {
  console.verdict(result.verdict.kind == eval::Verdict::Kind::passed, result.verdict.message);
  for (const auto& [arm, tally, rate, gain] : result.totals) {
    console.out.line(formatted("  {}: {} ({}, 95% interval {} to {}){}", arm_in_words(arm),
                               tally_in_words(tally), eval::percent(rate.value), eval::percent(rate.low),
                               eval::percent(rate.high), spending_in_words(tally.spent)));
  }
  if (!result.verdict.hint.empty()) console.out.line("  " + printable(result.verdict.hint));
  console.out.line("  " + result.standing.uses_in_words());
}

}  // namespace

std::vector<Flag> holdout_flags() {
  return {{.name = "holdout", .help = "Run the holdouts instead, and show only totals"},
          value_flag("against", "PATH|GIT-REF", "With --holdout: run this older version on them too"),
          holdout_folder_flag()};
}

bool asks_for_holdouts(const Arguments& arguments) {
  for (const char* flag : {"against", "holdout-dir"}) {
    if (arguments.has(flag) && !arguments.has("holdout"))
      throw Error(ErrorCode::usage, formatted("--{} goes with --holdout", flag));
  }
  return arguments.has("holdout");
}

Exit run_holdouts(const Arguments& arguments, Console& console) {
  for (const std::string_view flag : revealing_flags) {
    if (arguments.has(flag))
      throw Error(ErrorCode::usage, formatted("--{} does not go with --holdout", flag),
                  "holdouts run all together, and give only totals");
  }
  const eval::HoldoutOptions options{.run = read_run_options(arguments),
                                     .against = arguments.value("against")};
  const eval::Suite suite = open_suite(suite_operand(arguments), options.run.overrides, console,
                                       {.holdout_folder = arguments.value("holdout-dir")});
  if (arguments.has("dry-run")) return write_standing(eval::inspect_holdouts(suite), console);

  const auto show = console_observer(console).progress;
  const eval::HoldoutResult result = eval::run_holdouts(suite, options, [&](size_t done, size_t planned) {
    show(formatted("[{}/{}] holdouts", done, planned));
  });
  show("");
  for (const std::string& warning : result.standing.warnings()) console.warn(warning);
  console.note(
      formatted("their trials are in {}: whoever revises the skill should not look", display(result.folder)));
  console.json ? console.document(eval::holdout_json(result)) : write_result(result, console);
  return static_cast<Exit>(result.verdict.kind);
}

}  // namespace hone::cli
