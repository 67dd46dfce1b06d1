#include "eval/statistics/estimates.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <numeric>
#include <vector>

namespace hone::eval {
namespace {

constexpr double error_rate = 0.05;

// Without it Boost works in long double, which is slower and gains nothing here.
using InDouble = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// The chance at which so few successes would be seen only `tail` of the time.
double upper_limit(double successes, double trials, double tail) {
  if (successes >= trials) return 1;
  return boost::math::ibetac_inv(successes + 1, trials - successes, tail, InDouble());
}

// The chance that `k` runs, drawn without replacement, all come from the `chosen`.
double chance_of_only(size_t chosen, size_t runs, size_t k) {
  if (chosen < k) return 0;
  double chance = 1;
  for (size_t drawn = 0; drawn < k; ++drawn)
    chance *= static_cast<double>(chosen - drawn) / static_cast<double>(runs - drawn);
  return chance;
}

}  // namespace

Interval proportion(double successes, double trials) {
  if (trials == 0) return {.value = 0, .low = 0, .high = 1};
  return {.value = successes / trials,
          .low = 1 - upper_limit(trials - successes, trials, error_rate / 2),
          .high = upper_limit(successes, trials, error_rate / 2)};
}

Interval pass_rate(PassCount count) {
  return proportion(static_cast<double>(count.passes), static_cast<double>(count.runs));
}

Interval mean_rate(std::span<const double> rates) {
  return proportion(sum_of(rates), static_cast<double>(rates.size()));
}

Interval mean_difference(std::span<const double> differences) {
  if (differences.empty()) return {.value = 0, .low = -1, .high = 1};
  // Student's interval has no width when a few cases agree. As in Bonett and Price's interval for paired
  // proportions, one imagined case at each extreme keeps it honest.
  std::vector<double> padded(differences.begin(), differences.end());
  padded.insert(padded.end(), {-1.0, 1.0});
  const auto count = static_cast<double>(padded.size());
  const double centre = sum_of(padded) / count;
  double squares = 0;
  for (const double difference : padded) squares += (difference - centre) * (difference - centre);
  const boost::math::students_t_distribution<double, InDouble> student(count - 1);
  const double margin = quantile(student, 1 - error_rate / 2) * std::sqrt(squares / (count - 1) / count);
  return {.value = sum_of(differences) / static_cast<double>(differences.size()),
          .low = std::max(centre - margin, -1.0),
          .high = std::min(centre + margin, 1.0)};
}

double most_mean_chance(size_t events, size_t trials) {
  // Hoeffding (1956): a count at least 1 below its mean is likeliest when the chances are equal, so the
  // binomial limit holds for unequal ones. Only at the very top is the limit too near the count for that.
  if (events + 1 >= trials) return 1;
  return upper_limit(static_cast<double>(events), static_cast<double>(trials), error_rate);
}

double pass_at_k(PassCount count, size_t k) {
  return 1 - chance_of_only(count.failures(), count.runs, k);
}

double pass_all_k(PassCount count, size_t k) {
  return chance_of_only(count.passes, count.runs, k);
}

}  // namespace hone::eval
