#include <nlohmann/json.hpp>

#include "eval/holdout/holdout.hpp"
#include "eval/run/outcome.hpp"
#include "eval/verdict/pooled.hpp"

namespace hone::eval {

Json standing_json(const HoldoutStanding& standing) {
  const HoldoutHistory& history = standing.history;
  return {{"holdouts", standing.cases},
          {"uses", history.uses},
          {"versions", history.versions},
          {"changed", {{"added", history.added}, {"edited", history.edited}, {"removed", history.removed}}},
          {"leaked", {{"intoSkill", standing.leaks.into_skill}, {"intoCases", standing.leaks.into_cases}}},
          {"warnings", standing.warnings()}};
}

Json holdout_json(const HoldoutResult& result) {
  Json summary = Json::object();
  for (const HoldoutTotals& totals : result.totals) {
    Json& fields = summary[totals.arm] = tally_json(totals.tally);
    fields["passRate"] = interval_json(totals.rate);
    if (totals.gain) fields["gainOverIt"] = interval_json(*totals.gain);
  }
  Json document = verdict_json(result.verdict);
  document["summary"] = std::move(summary);
  document.update(standing_json(result.standing));
  return document;
}

}  // namespace hone::eval
