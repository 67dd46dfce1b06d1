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
  size_t unrun = 0;                   // Planned, but the run stopped first.

  size_t size() const { return samples.size() + others.size() + unrun; }
  PassCount count() const;
  size_t errors() const;
};

// In the order of the plan, or else of first appearance.
std::vector<TrialGroup> group_trials(const Report& report);

// For a report of one repeat among several: that of them all, if it lies beside it.
std::optional<Report> whole_run_of(const Report& report);

}  // namespace hone::eval
