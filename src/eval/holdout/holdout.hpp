#pragma once

#include "eval/holdout/leaks.hpp"
#include "eval/holdout/ledger.hpp"
#include "eval/run/run.hpp"
#include "eval/statistics/estimates.hpp"
#include "eval/verdict/verdict.hpp"

// Running a suite's holdouts. No case and no trial comes out of here, so no caller can show one.
namespace hone::eval {

struct HoldoutOptions {
  RunOptions run;       // Only its overrides, repeats and budget count.
  std::string against;  // Another version to run as well: a folder or a git revision.
  std::string against_label;
};

// How far the holdouts can be trusted.
struct HoldoutStanding {
  size_t cases = 0;
  HoldoutHistory history;
  Leaks leaks;

  std::string uses_in_words() const;
  std::vector<std::string> warnings() const;
};

struct HoldoutTotals {
  std::string arm;
  Tally tally;
  Interval rate;
  std::optional<Interval> gain;  // Of the skill over this arm, paired by case.
};

struct HoldoutResult {
  Verdict verdict;
  HoldoutStanding standing;
  // The skill's come first. There are none if the run stopped early, as they would be those of the first few
  // cases.
  std::vector<HoldoutTotals> totals;
  Path folder;
};

// In these, the suite has had the overrides applied. The first runs nothing, and is not counted as a use.
HoldoutStanding inspect_holdouts(const Suite& suite);
HoldoutResult run_holdouts(const Suite& suite, const HoldoutOptions& options,
                           const std::function<void(size_t done, size_t planned)>& progress);

Json standing_json(const HoldoutStanding& standing);
// Without the folder.
Json holdout_json(const HoldoutResult& result);

}  // namespace hone::eval
