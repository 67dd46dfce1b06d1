#include <nlohmann/json.hpp>

#include "eval/verdict/compare.hpp"
#include "eval/verdict/pooled.hpp"

namespace hone::eval {
namespace {

using Finding = ComparedCase::Finding;

bool has_new_status(const ComparedCase& compared) {
  return compared.is_matched() && compared.before->status != compared.after->status;
}

bool has_scores(const ComparedCase& compared) {
  return compared.is_matched() && compared.before->score;
}

Json score_json(const ComparedCase& compared) {
  if (!has_scores(compared)) return nullptr;
  const double before = *compared.before->score;
  const double after = *compared.after->score;
  return {{"before", before}, {"after", after}, {"delta", after - before}};
}

Json case_json(const ComparedCase& compared) {
  const auto status = [](const auto& side) { return side ? Json(name_of(side->status)) : Json(); };
  const auto runs = [](const auto& side) { return side ? count_json(side->count) : Json(); };
  return {{"caseID", compared.case_id},
          {"configuration", compared.arm},
          {"change", compared.change()},
          {"beforeStatus", status(compared.before)},
          {"afterStatus", status(compared.after)},
          {"statusChanged", has_new_status(compared)},
          {"regression", compared.finding == Finding::regression},
          {"improvement", compared.finding == Finding::improvement},
          {"undecided", compared.finding == Finding::undecided},
          {"score", score_json(compared)},
          {"before", runs(compared.before)},
          {"after", runs(compared.after)},
          {"pValue", compared.p_value ? Json(*compared.p_value) : Json()},
          {"warnings", compared.warnings}};
}

Json totals_json(const Comparison& comparison) {
  const auto count = [&](const auto& holds) { return std::ranges::count_if(comparison.cases, holds); };
  const auto with_change = [&](std::string_view change) {
    return std::ranges::count(comparison.cases, change, &ComparedCase::change);
  };
  const auto matched = count(std::mem_fn(&ComparedCase::is_matched));
  return {{"before", matched + with_change("removed")},
          {"after", matched + with_change("added")},
          {"matched", matched},
          {"added", with_change("added")},
          {"removed", with_change("removed")},
          {"changed", with_change("changed")},
          {"unchanged", with_change("unchanged")},
          {"statusChanges", count(has_new_status)},
          {"regressions", comparison.count(Finding::regression)},
          {"improvements", comparison.count(Finding::improvement)},
          {"undecided", comparison.count(Finding::undecided)},
          {"comparableScores", count(has_scores)}};
}

}  // namespace

Json comparison_json(const Comparison& comparison) {
  Json cases = Json::array();
  for (const ComparedCase& compared : comparison.cases) cases.push_back(case_json(compared));
  Json differences = Json::array();
  for (const auto& [part, before, after, case_ids] : comparison.differences)
    differences.push_back({{"part", part}, {"before", before}, {"after", after}, {"cases", case_ids}});
  Json document = verdict_json(comparison.verdict);
  document.update({{"schemaVersion", 1},
                   {"hasRegressions", comparison.verdict.kind == Verdict::Kind::failed},
                   {"tested", comparison.suite.has_value()},
                   {"pValue", comparison.suite ? Json(comparison.suite->p_value) : Json()},
                   {"beforeFile", comparison.before_file.native()},
                   {"afterFile", comparison.after_file.native()},
                   {"summary", totals_json(comparison)},
                   {"differences", std::move(differences)},
                   {"cases", std::move(cases)},
                   {"warnings", comparison.warnings}});
  return document;
}

}  // namespace hone::eval
