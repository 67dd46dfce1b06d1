#include "eval/statistics/drops.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "eval/statistics/distribution.hpp"

namespace hone::eval {
namespace {

constexpr double error_rate_of_cases = 0.025;
constexpr double error_rate_of_suite = 0.025;
// A drop that is this unlikely, but short of proof, is not written off as noise.
constexpr double doubtful_in_case = 0.1;
constexpr double doubtful_in_suite = 0.05;
// In a case it must be large too, or no number of repeats would ever clear a suite of many flaky ones.
constexpr double large_fall = 0.25;
// So that a p-value which equals a level exactly is not put on the wrong side of it by rounding.
constexpr double rounding = 1e-9;

// A case's marks are replaced by their places, from 0, among the different marks that it got.
struct Shuffled {
  size_t sum_after = 0;
  double expected_sum = 0;
  double fall = 0;    // Of the mean place, as a share of the highest. On passes alone, that of the pass rate.
  Distribution sums;  // What `sum_after` would be if the runs were dealt to the two sides at random.
};

Shuffled shuffle(const Samples& samples) {
  std::map<Mark, size_t> counts;
  std::map<Mark, size_t> counts_after;
  for (const Mark& mark : samples.before) ++counts[mark];
  for (const Mark& mark : samples.after) {
    ++counts[mark];
    ++counts_after[mark];
  }
  std::vector<size_t> urn;
  size_t sum = 0;
  size_t sum_after = 0;
  for (const auto& [mark, count] : counts) {
    sum += urn.size() * count;
    sum_after += urn.size() * counts_after[mark];
    urn.push_back(count);
  }
  const auto before = static_cast<double>(samples.before.size());
  const auto after = static_cast<double>(samples.after.size());
  const double fall = static_cast<double>(sum - sum_after) / before - static_cast<double>(sum_after) / after;
  return {.sum_after = sum_after,
          .expected_sum = static_cast<double>(sum) * after / (before + after),
          .fall = fall / static_cast<double>(std::max<size_t>(urn.size() - 1, 1)),
          .sums = Distribution::of_draws(urn, samples.after.size())};
}

bool reaches(double p_value, double level) {
  return p_value <= level * (1 + rounding);
}

// Tarone's form of Bonferroni's correction: a case that could not reach the level takes no share of it.
double level_for_each(std::span<const Shuffled> cases) {
  std::vector<double> least_p_values;
  for (const Shuffled& shuffled : cases) least_p_values.push_back(shuffled.sums.chance_of_lowest());
  std::ranges::sort(least_p_values);
  size_t shares = 1;
  const auto level = [&] { return error_rate_of_cases / static_cast<double>(shares); };
  while (shares < cases.size() && reaches(least_p_values[shares], level())) ++shares;
  return level();
}

// Whether every run before beating every run after would be proof, whatever the other cases did.
bool could_prove_a_drop(const Samples& samples, size_t case_count) {
  const size_t runs = samples.before.size() + samples.after.size();
  return reaches(std::exp(-log_choices(runs, samples.after.size())),
                 error_rate_of_cases / static_cast<double>(case_count));
}

// The p-value up to which a case's drop, if it is not proved, is left unjudged.
double doubt_for(const Samples& samples, const Shuffled& shuffled, size_t case_count) {
  if (!could_prove_a_drop(samples, case_count)) return 1;
  return shuffled.fall >= large_fall - rounding ? doubtful_in_case : 0;
}

DropFinding finding_of(const Shuffled& shuffled, double proof, double doubt) {
  const double p_value = shuffled.sums.chance_of_at_most(shuffled.sum_after);
  if (static_cast<double>(shuffled.sum_after) >= shuffled.expected_sum - rounding)
    return {Drop::none, p_value};
  if (reaches(p_value, proof)) return {Drop::real, p_value};
  return {reaches(p_value, doubt) ? Drop::unjudged : Drop::noise, p_value};
}

}  // namespace

DropFindings test_for_drops(std::span<const Samples> cases) {
  std::vector<Shuffled> shuffled;
  Shuffled whole;
  for (const Samples& samples : cases) {
    const Shuffled& one = shuffled.emplace_back(shuffle(samples));
    whole.sum_after += one.sum_after;
    whole.expected_sum += one.expected_sum;
    whole.sums = whole.sums.plus(one.sums);
  }
  DropFindings findings{.suite = finding_of(whole, error_rate_of_suite, doubtful_in_suite)};
  const double level = level_for_each(shuffled);
  for (size_t index = 0; index < cases.size(); ++index) {
    const double doubt = doubt_for(cases[index], shuffled[index], cases.size());
    findings.cases.push_back(finding_of(shuffled[index], level, doubt));
  }
  return findings;
}

}  // namespace hone::eval
