#include "eval/verdict/pooled.hpp"

#include <algorithm>

#include "eval/verdict/samples.hpp"

namespace hone::eval {
namespace {

using Paired = WithAndWithout<const TrialGroup*>;
using Measure = std::optional<double> (*)(const Trial&);

void summarize(PooledArm& arm) {
  std::vector<PassCount> counts;
  std::vector<double> rates;
  for (const PooledCase& pooled : arm.cases) {
    if (pooled.count.runs == 0) continue;
    counts.push_back(pooled.count);
    rates.push_back(pooled.count.rate());
  }
  arm.cases_graded = counts.size();
  arm.rate = mean_rate(rates);
  if (counts.empty()) return;
  arm.k = std::ranges::min(counts, {}, &PassCount::runs).runs;
  for (const PassCount count : counts) {
    arm.pass_at_k += pass_at_k(count, arm.k);
    arm.pass_all_k += pass_all_k(count, arm.k);
  }
  arm.pass_at_k /= static_cast<double>(counts.size());
  arm.pass_all_k /= static_cast<double>(counts.size());
}

std::vector<PooledArm> pool_arms(std::span<const TrialGroup> groups) {
  std::vector<PooledArm> arms;
  // Thousands of cases have only a few different counts, and an interval is slow to find.
  std::map<std::pair<size_t, size_t>, Interval> intervals;
  for (const TrialGroup& group : groups) {
    auto arm = std::ranges::find(arms, group.arm, &PooledArm::name);
    if (arm == arms.end()) arm = arms.insert(arm, {.name = group.arm});
    const PassCount count = group.count();
    const auto [interval, is_new] = intervals.try_emplace({count.passes, count.runs});
    if (is_new) interval->second = pass_rate(count);
    arm->cases.push_back(
        {.case_id = group.case_id, .count = count, .errors = group.errors(), .rate = interval->second});
  }
  for (PooledArm& arm : arms) summarize(arm);
  return arms;
}

std::vector<Paired> pair_arms(std::span<const TrialGroup> groups) {
  std::map<std::string_view, const TrialGroup*> baselines;
  for (const TrialGroup& group : groups)
    if (group.arm == without_skill && !group.samples.empty()) baselines[group.case_id] = &group;
  std::vector<Paired> pairs;
  for (const TrialGroup& group : groups) {
    if (group.arm == with_skill && !group.samples.empty() && baselines.contains(group.case_id))
      pairs.push_back({.with = &group, .without = baselines.at(group.case_id)});
  }
  return pairs;
}

std::optional<double> mean_of(const TrialGroup& group, Measure measure) {
  double sum = 0;
  for (const Trial* trial : group.samples) {
    const std::optional<double> amount = measure(*trial);
    if (!amount) return std::nullopt;
    sum += *amount;
  }
  return sum / static_cast<double>(group.samples.size());
}

// Each case weighs the same, as it does in the lift.
std::optional<WithAndWithout<double>> mean_cost(std::span<const Paired> pairs, Measure measure) {
  WithAndWithout<double> sums;
  for (const Paired& pair : pairs) {
    const std::optional<double> with = mean_of(*pair.with, measure);
    const std::optional<double> without = mean_of(*pair.without, measure);
    if (!with || !without) return std::nullopt;
    sums.with += *with;
    sums.without += *without;
  }
  const auto count = static_cast<double>(pairs.size());
  return WithAndWithout<double>{.with = sums.with / count, .without = sums.without / count};
}

std::optional<double> tokens_of(const Trial& trial) {
  if (!trial.spent.is_known) return std::nullopt;
  return static_cast<double>(trial.spent.usage.total());
}

std::optional<double> seconds_of(const Trial& trial) {
  return static_cast<double>(trial.milliseconds) / 1000;
}

Lift lift_of(std::span<const Paired> pairs) {
  Lift lift{.tokens = mean_cost(pairs, tokens_of),
            .dollars = mean_cost(pairs, [](const Trial& trial) { return trial.spent.cost; }),
            .seconds = mean_cost(pairs, seconds_of)};
  std::vector<double> differences;
  for (const Paired& pair : pairs) {
    const WithAndWithout<double> rates{.with = pair.with->count().rate(),
                                       .without = pair.without->count().rate()};
    lift.rates.emplace_back(pair.with->case_id, rates);
    differences.push_back(rates.with - rates.without);
  }
  lift.difference = mean_difference(differences);
  return lift;
}

// A check that a run never reached, as after a failed gate, did not pass in it.
std::map<std::string_view, size_t> passes_by_check(const TrialGroup& group) {
  std::map<std::string_view, size_t> passes;
  for (const Trial* trial : group.samples) {
    std::map<std::string_view, bool> held;
    const auto note = [&](std::span<const Assertion> checks) {
      for (const Assertion& check : checks) held.try_emplace(check.text, true).first->second &= check.passed;
    };
    note(trial->gates);
    if (trial->grading) note(trial->grading->assertions);
    for (const auto& [text, passed] : held) passes[text] += passed ? 1 : 0;
  }
  return passes;
}

void add_idle_checks(const Paired& pair, std::vector<IdleCheck>& idle) {
  std::map<std::string_view, size_t> with = passes_by_check(*pair.with);
  for (const auto& [text, passes] : passes_by_check(*pair.without)) {
    if (passes < pair.without->samples.size() || !with.contains(text)) continue;
    idle.push_back(
        {.case_id = pair.with->case_id,
         .text = std::string(text),
         .counts = {.with = {with[text], pair.with->samples.size()}, .without = {passes, passes}}});
  }
}

}  // namespace

std::vector<std::string_view> PooledArm::flaky_cases() const {
  std::vector<std::string_view> ids;
  for (const PooledCase& pooled : cases)
    if (pooled.is_flaky()) ids.emplace_back(pooled.case_id);
  return ids;
}

Pooled pool(const Report& report) {
  if (report.verdict) return {};
  const std::vector<TrialGroup> groups = group_trials(report);
  Pooled pooled{.arms = pool_arms(groups)};
  const std::vector<Paired> pairs = pair_arms(groups);
  if (!pairs.empty()) pooled.lift = lift_of(pairs);
  for (const Paired& pair : pairs) add_idle_checks(pair, pooled.idle_checks);
  return pooled;
}

}  // namespace hone::eval
