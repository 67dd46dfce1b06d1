#pragma once

#include <span>

#include "eval/statistics/pass_count.hpp"

// Estimates from counts. docs/verdicts.md says what each one means.
namespace hone::eval {

// An estimate, with its 95% confidence interval.
struct Interval {
  double value = 0;
  double low = 0;
  double high = 0;
};

// By Clopper and Pearson's method. The counts need not be whole.
Interval proportion(double successes, double trials);
// Of independent runs.
Interval pass_rate(PassCount count);

// The mean of the cases' rates. Each case counts as one observation, however often it was run.
Interval mean_rate(std::span<const double> rates);

// The mean of each case's difference between two rates. Again the case is the unit.
Interval mean_difference(std::span<const double> differences);

// With 95% confidence, the mean chance of `trials` independent events, of which `events` happened, is at most
// this. Their chances may differ.
double most_mean_chance(size_t events, size_t trials);

// Unbiased estimates of the chance that some, or all, of `k` runs pass. It needs `k` runs or more.
double pass_at_k(PassCount count, size_t k);
double pass_all_k(PassCount count, size_t k);

}  // namespace hone::eval
