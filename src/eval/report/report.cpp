#include "eval/report/report.hpp"

#include <algorithm>

#include "support/format.hpp"

namespace hone::eval {

size_t RunPlan::trials() const {
  return (cases.size() + shards - shard) / shards * arms.size() * repeats;
}

std::string RunPlan::iteration_folder(size_t repeat) const {
  return formatted("iteration-{}", first_iteration + repeat - 1);
}

std::string RunPlan::report_folder() const {
  return repeats == 1 ? iteration_folder(1)
                      : formatted("pooled-{}-{}", first_iteration, first_iteration + repeats - 1);
}

std::string RunPlan::trial_folder(std::string_view case_id, std::string_view arm, size_t repeat) const {
  return formatted("{}/{}/{}", iteration_folder(repeat), case_id, arm);
}

bool Report::has_arm(std::string_view arm) const {
  return std::ranges::find(trials, arm, &Trial::arm) != trials.end();
}

std::vector<std::string> Report::arms() const {
  std::vector<std::string> names = plan ? plan->arms : std::vector<std::string>();
  for (const Trial& trial : trials) {
    if (std::ranges::find(names, trial.arm) == names.end()) names.push_back(trial.arm);
  }
  return names;
}

size_t Report::missing() const {
  const size_t planned = plan ? plan->trials() / (repeat == 0 ? 1 : plan->repeats) : 0;
  return planned - std::min(planned, trials.size());
}

void Tally::add(const Trial& trial) {
  passed += trial.status == Status::pass ? 1 : 0;
  failed += trial.status == Status::fail ? 1 : 0;
  errors += trial.status == Status::error ? 1 : 0;
  skipped += trial.status == Status::skip ? 1 : 0;
  milliseconds += trial.milliseconds;
  spent.add(trial.spent);
  judge_spent.add(trial.judge_spent);
}

Tally tally_of(const Report& report, std::string_view arm) {
  Tally tally;
  for (const Trial& trial : report.trials) {
    if (arm.empty() || trial.arm == arm) tally.add(trial);
  }
  return tally;
}

std::vector<CaseTrials> by_case(const Report& report) {
  std::vector<CaseTrials> cases;
  std::map<std::string_view, size_t> places;
  const auto entry_of = [&](std::string_view id) -> CaseTrials& {
    const auto [place, is_new] = places.emplace(id, cases.size());
    return is_new ? cases.emplace_back(CaseTrials{.id = id}) : cases[place->second];
  };
  for (size_t index = 0; report.plan && index < report.plan->cases.size(); ++index) {
    if (report.plan->takes(index)) entry_of(report.plan->cases[index]);
  }
  for (const Trial& trial : report.trials) entry_of(trial.case_id).trials.push_back(&trial);
  return cases;
}

std::vector<const Trial*> CaseTrials::in_arm(std::string_view arm) const {
  std::vector<const Trial*> chosen;
  std::ranges::copy_if(trials, std::back_inserter(chosen),
                       [&](const Trial* trial) { return trial->arm == arm; });
  return chosen;
}

std::string time_in_words(uint64_t milliseconds) {
  if (milliseconds < 1000) return formatted("{} ms", milliseconds);
  if (milliseconds < 60'000) return formatted("{:.1f} s", static_cast<double>(milliseconds) / 1000);
  return formatted("{} min {} s", milliseconds / 60'000, milliseconds / 1000 % 60);
}

std::string cost_in_words(double dollars) {
  return dollars > 0 && dollars < 0.1 ? formatted("${:.4f}", dollars) : formatted("${:.2f}", dollars);
}

}  // namespace hone::eval
