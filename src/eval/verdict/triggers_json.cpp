#include <nlohmann/json.hpp>

#include "eval/verdict/pooled.hpp"
#include "eval/verdict/triggers.hpp"

namespace hone::eval {

Json triggers_json(const TriggerResult& result) {
  using enum Verdict::Kind;
  Json results = Json::array();
  for (const QueryResult& each : result.queries) {
    results.push_back({{"query", each.query.text},
                       {"should_trigger", each.query.should_trigger},
                       {"trigger_rate", each.triggers.rate()},
                       {"triggers", each.triggers.passes},
                       {"runs", each.triggers.runs},
                       {"pass", each.outcome == undecided ? Json() : Json(each.outcome == passed)},
                       {"case_id", each.case_id},
                       {"missing", each.missing},
                       {"rivals", each.rivals}});
  }
  const auto interval = [](const std::optional<Interval>& value) {
    return value ? interval_json(*value) : Json();
  };
  Json document = verdict_json(result.verdict());
  document.update({{"schemaVersion", 1},
                   {"skill_name", result.report.skill_name},
                   {"description", result.description},
                   {"rivals", result.rivals},
                   {"report", result.report.file.native()},
                   {"results", std::move(results)},
                   {"summary",
                    {{"total", result.queries.size()},
                     {"passed", result.count(passed)},
                     {"failed", result.count(failed)},
                     {"undecided", result.count(undecided)},
                     {"precision", interval(result.precision)},
                     {"recall", interval(result.recall)}}}});
  return document;
}

}  // namespace hone::eval
