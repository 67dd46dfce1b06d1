#pragma once

#include "eval/report/report.hpp"
#include "eval/statistics/estimates.hpp"
#include "support/json.hpp"

// What a run's trials show together. Errors and skips are left out of every rate.
namespace hone::eval {

struct PooledCase {
  std::string case_id;
  PassCount count;
  size_t errors = 0;
  Interval rate;

  bool is_flaky() const { return count.is_mixed(); }
};

struct PooledArm {
  std::string name;
  std::vector<PooledCase> cases;

  // These are over the cases that have a graded run.
  size_t cases_graded = 0;
  Interval rate;
  size_t k = 0;  // The fewest graded runs that any has.
  double pass_at_k = 0;
  double pass_all_k = 0;

  std::vector<std::string_view> flaky_cases() const;
};

template <class Value>
struct WithAndWithout {
  Value with{};
  Value without{};
};

// Over the cases that have a graded run in both arms.
struct Lift {
  std::vector<std::pair<std::string, WithAndWithout<double>>> rates;  // Of each case.
  Interval difference;
  // Of one run by the agent, on average. Absent unless the engine gave it for every run.
  std::optional<WithAndWithout<double>> tokens;
  std::optional<WithAndWithout<double>> dollars;
  std::optional<WithAndWithout<double>> seconds;
};

// A check that passed every time without the skill, and so shows nothing that the skill adds.
struct IdleCheck {
  std::string case_id;
  std::string text;
  WithAndWithout<PassCount> counts;
};

struct Pooled {
  std::vector<PooledArm> arms;  // None for a report that has a verdict.
  std::optional<Lift> lift;
  std::vector<IdleCheck> idle_checks;
};

Pooled pool(const Report& report);

// The "statistics" of result.json. Null if there are no arms.
Json pooled_json(const Pooled& pooled);
Json interval_json(const Interval& interval);
Json count_json(PassCount count);

// Plain text, for a terminal or Markdown, with the lift last. Nothing for a single run with no baseline.
std::vector<std::string> pooled_lines(const Pooled& pooled);
// The lift's interval against zero, as one line of fixed-width text.
std::string lift_plot(const Lift& lift);
// "83%", and "83% (61% to 95%)".
std::string percent(double share);
std::string rate_in_words(const Interval& rate);

}  // namespace hone::eval
