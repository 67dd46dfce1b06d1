#include "eval/statistics/distribution.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace hone::eval {
namespace {

constexpr double negligible = 1e-15;

// A draw from an urn, part way through its values: for each number still to draw, the chance of each sum.
using Draws = std::map<size_t, std::vector<double>>;

// Takes each possible number of the `count` items that have this value. `later` items have higher ones.
Draws draw_value(const Draws& before, size_t value, size_t count, size_t later) {
  Draws after;
  for (const auto& [wanted, sums] : before) {
    const double reached = std::accumulate(sums.begin(), sums.end(), 0.0);
    for (size_t taken = wanted - std::min(wanted, later); taken <= std::min(wanted, count); ++taken) {
      const double chance = std::exp(log_choices(count, taken) + log_choices(later, wanted - taken) -
                                     log_choices(count + later, wanted));
      if (reached * chance < negligible) continue;
      std::vector<double>& next = after[wanted - taken];
      next.resize(std::max(next.size(), sums.size() + taken * value));
      for (size_t sum = 0; sum < sums.size(); ++sum) next[sum + taken * value] += sums[sum] * chance;
    }
  }
  return after;
}

}  // namespace

double log_choices(size_t count, size_t chosen) {
  const auto log_factorial = [](size_t number) { return std::lgamma(static_cast<double>(number) + 1); };
  return log_factorial(count) - log_factorial(chosen) - log_factorial(count - chosen);
}

Distribution::Distribution(size_t lowest, std::vector<double> chances) {
  const auto matters = [](double chance) { return chance >= negligible; };
  while (!matters(chances.back())) chances.pop_back();
  const auto first = std::ranges::find_if(chances, matters);
  lowest_ = lowest + static_cast<size_t>(first - chances.begin());
  chances_.assign(first, chances.end());
}

Distribution Distribution::of_draws(std::span<const size_t> counts, size_t draws) {
  Draws partial{{draws, {1.0}}};
  size_t later = std::accumulate(counts.begin(), counts.end(), size_t{0});
  for (size_t value = 0; value < counts.size(); ++value) {
    later -= counts[value];
    partial = draw_value(partial, value, counts[value], later);
  }
  return {0, std::move(partial.at(0))};
}

Distribution Distribution::plus(const Distribution& other) const {
  std::vector<double> sums(chances_.size() + other.chances_.size() - 1);
  for (size_t theirs = 0; theirs < other.chances_.size(); ++theirs) {
    for (size_t ours = 0; ours < chances_.size(); ++ours)
      sums[ours + theirs] += chances_[ours] * other.chances_[theirs];
  }
  return {lowest_ + other.lowest_, std::move(sums)};
}

double Distribution::chance_of_at_most(size_t value) const {
  if (value < lowest_) return 0;
  const auto included = std::span(chances_).first(std::min(value - lowest_ + 1, chances_.size()));
  return std::min(std::accumulate(included.begin(), included.end(), 0.0), 1.0);
}

}  // namespace hone::eval
