#include "eval/verdict/samples.hpp"

#include <algorithm>
#include <unordered_set>

namespace hone::eval {

PassCount TrialGroup::count() const {
  PassCount count;
  for (const Trial* trial : samples) count.add(trial->status == Status::pass);
  return count;
}

size_t TrialGroup::errors() const {
  return std::ranges::count(others, Status::error, &Trial::status);
}

std::vector<TrialGroup> group_trials(const Report& report) {
  std::vector<TrialGroup> groups;
  std::map<std::pair<std::string_view, std::string_view>, size_t> places;
  std::unordered_set<std::string_view> seen;
  for (const Trial& trial : report.trials) {
    if (!trial.id.empty() && !seen.insert(trial.id).second) continue;
    const auto [place, is_new] = places.try_emplace({trial.case_id, trial.arm}, groups.size());
    if (is_new) groups.push_back({.case_id = trial.case_id, .arm = trial.arm});
    TrialGroup& group = groups[place->second];
    (trial.is_sample() ? group.samples : group.others).push_back(&trial);
  }
  return groups;
}

}  // namespace hone::eval
