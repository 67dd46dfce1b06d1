#include "eval/run/outcome.hpp"

#include <nlohmann/json.hpp>

#include "eval/report/formats.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone::eval {

std::optional<Error> failure_of(const RunResult& result) {
  const Report& report = result.report;
  const std::string resume = "`hone eval run --resume` takes it up again";
  if (result.stop) {
    return Error(result.stop->cause == Stop::Cause::budget ? ErrorCode::limit : ErrorCode::unreachable,
                 formatted("the run stopped with {} not run: {}", counted(report.missing(), "trial"),
                           result.stop->reason),
                 result.stop->hint.empty() ? resume : result.stop->hint + "; " + resume);
  }
  const size_t errors = tally_of(report, with_skill).errors + report.missing();
  if (errors == 0) return std::nullopt;
  return Error(ErrorCode::unreachable, formatted("{} gave no result", counted(errors, "trial")),
               "`hone eval run --resume` tries those again");
}

std::vector<Path> report_files(const Report& report) {
  std::vector<Path> files = {report.file};
  for (const char* format : {"junit", "markdown", "html"}) {
    if (const Path file = format_file(report.file.parent_path(), format); is_file(file))
      files.push_back(file);
  }
  return files;
}

Json tally_json(const Tally& tally) {
  Json fields = {{"passed", tally.passed},
                 {"failed", tally.failed},
                 {"errors", tally.errors},
                 {"tokens", tally.spent.usage.total()},
                 {"cost", tally.spent.cost ? Json(*tally.spent.cost) : Json()},
                 {"milliseconds", tally.milliseconds}};
  if (tally.judge_spent.is_known) fields["judgeTokens"] = tally.judge_spent.usage.total();
  if (tally.judge_spent.cost > 0.0) fields["judgeCost"] = *tally.judge_spent.cost;
  return fields;
}

Json estimate_json(const Estimate& estimate) {
  return {{"agentRuns", estimate.agent_runs},
          {"judgeRuns", estimate.judge_runs},
          {"tokens", estimate.tokens ? Json(*estimate.tokens) : Json()},
          {"cost", estimate.dollars ? Json(*estimate.dollars) : Json()}};
}

}  // namespace hone::eval
