#include "eval/verdict/samples.hpp"

#include <algorithm>
#include <unordered_set>

#include "eval/report/report_file.hpp"
#include "support/files.hpp"

namespace hone::eval {
namespace {

std::vector<TrialGroup> planned_groups(const Report& report) {
  if (!report.plan) return {};
  const RunPlan& plan = *report.plan;
  std::vector<TrialGroup> groups;
  for (size_t index = 0; index < plan.cases.size(); ++index) {
    if (!plan.takes(index)) continue;
    for (const std::string& arm : plan.arms)
      groups.push_back(
          {.case_id = plan.cases[index], .arm = arm, .unrun = report.repeat == 0 ? plan.repeats : 1});
  }
  return groups;
}

}  // namespace

PassCount TrialGroup::count() const {
  PassCount count;
  for (const Trial* trial : samples) count.add(trial->status == Status::pass);
  return count;
}

size_t TrialGroup::errors() const {
  return std::ranges::count(others, Status::error, &Trial::status);
}

std::vector<TrialGroup> group_trials(const Report& report) {
  std::vector<TrialGroup> groups = planned_groups(report);
  std::map<std::pair<std::string, std::string>, size_t> places;
  for (const TrialGroup& group : groups) places.try_emplace({group.case_id, group.arm}, places.size());
  std::unordered_set<std::string_view> seen;
  for (const Trial& trial : report.trials) {
    const auto [place, is_new] = places.try_emplace({trial.case_id, trial.arm}, groups.size());
    if (is_new) groups.push_back({.case_id = trial.case_id, .arm = trial.arm});
    TrialGroup& group = groups[place->second];
    if (group.unrun > 0) --group.unrun;
    if (trial.id.empty() || seen.insert(trial.id).second)
      (trial.is_sample() ? group.samples : group.others).push_back(&trial);
  }
  return groups;
}

std::optional<Report> whole_run_of(const Report& report) {
  if (report.repeat == 0 || !report.plan) return std::nullopt;
  const Path file = report.home() / report.plan->report_folder() / result_name;
  if (!is_file(file)) return std::nullopt;
  Report whole = load_report(file);
  if (!whole.plan || whole.plan->id != report.plan->id) return std::nullopt;
  return whole;
}

}  // namespace hone::eval
