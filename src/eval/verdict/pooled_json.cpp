#include <nlohmann/json.hpp>

#include "eval/verdict/pooled.hpp"

namespace hone::eval {
namespace {

Json arm_json(const PooledArm& arm) {
  Json cases = Json::array();
  for (const PooledCase& pooled : arm.cases) {
    cases.push_back({{"case_id", pooled.case_id},
                     {"passes", pooled.count.passes},
                     {"runs", pooled.count.runs},
                     {"errors", pooled.errors},
                     {"pass_rate", interval_json(pooled.rate)},
                     {"flaky", pooled.is_flaky()}});
  }
  return {{"configuration", arm.name},
          {"cases_graded", arm.cases_graded},
          {"pass_rate", interval_json(arm.rate)},
          {"k", arm.k},
          {"pass_at_k", arm.pass_at_k},
          {"pass_all_k", arm.pass_all_k},
          {"flaky", arm.flaky_cases()},
          {"cases", std::move(cases)}};
}

Json cost_json(const std::optional<WithAndWithout<double>>& cost) {
  if (!cost) return nullptr;
  return {{with_skill, cost->with}, {without_skill, cost->without}};
}

Json lift_json(const Lift& lift) {
  Json by_case = Json::array();
  for (const auto& [case_id, rates] : lift.rates)
    by_case.push_back({{"case_id", case_id}, {with_skill, rates.with}, {without_skill, rates.without}});
  return {{"cases_paired", lift.rates.size()},  {"pass_rate", interval_json(lift.difference)},
          {"tokens", cost_json(lift.tokens)},   {"seconds", cost_json(lift.seconds)},
          {"dollars", cost_json(lift.dollars)}, {"by_case", std::move(by_case)}};
}

}  // namespace

Json interval_json(const Interval& interval) {
  return {{"value", interval.value}, {"low", interval.low}, {"high", interval.high}};
}

Json count_json(PassCount count) {
  return {{"passes", count.passes}, {"runs", count.runs}};
}

Json pooled_json(const Pooled& pooled) {
  if (pooled.arms.empty()) return nullptr;
  Json arms = Json::array();
  for (const PooledArm& arm : pooled.arms) arms.push_back(arm_json(arm));
  Json idle_checks = Json::array();
  for (const IdleCheck& check : pooled.idle_checks) {
    idle_checks.push_back({{"case_id", check.case_id},
                           {"text", check.text},
                           {with_skill, count_json(check.counts.with)},
                           {without_skill, count_json(check.counts.without)}});
  }
  return {{"arms", std::move(arms)},
          {"lift", pooled.lift ? lift_json(*pooled.lift) : Json()},
          {"idle_checks", std::move(idle_checks)}};
}

}  // namespace hone::eval
