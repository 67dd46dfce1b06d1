#pragma once

#include "eval/report/report.hpp"
#include "eval/statistics/pass_count.hpp"

namespace hone::eval {

// The trials of one case in one arm. It points into a report.
struct TrialGroup {
  std::string case_id;
  std::string arm;
  std::vector<const Trial*> samples;  // Those that passed or failed, each run of the agent once.
  std::vector<const Trial*> others;   // Errors and skips.

  PassCount count() const;
  size_t errors() const;
};

// In order of first appearance.
std::vector<TrialGroup> group_trials(const Report& report);

// The arm that a gate gives to the version it compares against.
inline constexpr std::string_view old_skill = "old_skill";

// A gate chooses runs by how earlier ones went, so its trials are no fair sample of anything.
inline bool is_gate_report(const Report& report) {
  return report.has_arm(old_skill);
}

}  // namespace hone::eval
