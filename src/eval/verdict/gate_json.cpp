#include <nlohmann/json.hpp>

#include "eval/verdict/gate.hpp"
#include "eval/verdict/pooled.hpp"

namespace hone::eval {
namespace {

Json case_json(const GatedCase& gated, const Verdict& verdict) {
  Json fields = {{"caseID", gated.id},
                 {"before", count_json(gated.before)},
                 {"after", count_json(gated.after)},
                 {"regression", std::ranges::find(verdict.cases, gated.id) != verdict.cases.end()}};
  if (!gated.did_worse()) return fields;
  fields.update({{"fault", gated.fault},
                 {"failedRun", gated.failed_run.native()},
                 {"passedRun", gated.passed_run.native()}});
  return fields;
}

}  // namespace

Json gate_json(const GateResult& result) {
  Json cases = Json::array();
  for (const GatedCase& gated : result.cases) cases.push_back(case_json(gated, result.verdict()));
  const Tally tally = tally_of(result.report);
  Spending spent = tally.spent;
  spent.add(tally.judge_spent);
  Json document = verdict_json(result.verdict());
  document.update({{"schemaVersion", 1},
                   {"against", result.against},
                   {"falseAlarmRate", Winnings::false_alarm_rate},
                   {"evidence", result.evidence},
                   {"mostMissedDrop", result.most_missed_drop ? Json(*result.most_missed_drop) : Json()},
                   {"agentRuns", tally.total()},
                   {"errors", tally.errors},
                   {"tokens", spent.is_known ? Json(spent.usage.total()) : Json()},
                   {"cost", tally.spent.cost ? Json(*spent.cost) : Json()},
                   {"report", result.report.file.native()},
                   {"cases", std::move(cases)}});
  return document;
}

}  // namespace hone::eval
