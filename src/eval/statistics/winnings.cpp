#include "eval/statistics/winnings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hone::eval {
namespace {

// A case that breaks either all but stops passing, or becomes unreliable.
constexpr std::array<Rates, 2> breakages{{{.before = 0.95, .after = 0.05}, {.before = 0.95, .after = 0.5}}};
// In a general decline, every case keeps this much of its rate.
constexpr double kept_in_decline = 0.8;
// The first test divides its stake as if this many cases would be suspected.
constexpr double expected_suspects = 4;

double log_likelihood(PassCount count, double rate) {
  return static_cast<double>(count.passes) * std::log(rate) +
         static_cast<double>(count.failures()) * std::log1p(-rate);
}

// Averaged over Jeffreys's prior, which favours rates near 0 and 1, as real cases do.
double log_likelihood_of_any_rate(double passes, double failures) {
  return std::lgamma(passes + 0.5) + std::lgamma(failures + 0.5) - std::lgamma(passes + failures + 1) -
         std::log(std::numbers::pi);
}

// A case is taken to be reliable until its runs say otherwise.
Rates decline_from(PassCount earlier) {
  const double rate = (static_cast<double>(earlier.passes) + 1.8) / (static_cast<double>(earlier.runs) + 2);
  return {.before = rate, .after = rate * kept_in_decline};
}

}  // namespace

double payoff(Rates guess, Pair pair) {
  // The likelihood of the guess, over that of both versions having the rate halfway between.
  const double middle = (guess.before + guess.after) / 2;
  const auto ratio = [&](bool passed, double rate) {
    return passed ? rate / middle : (1 - rate) / (1 - middle);
  };
  return ratio(pair.passed_before, guess.before) * ratio(pair.passed_after, guess.after);
}

double suspicion(PassCount before, PassCount after) {
  const double unchanged =
      log_likelihood_of_any_rate(static_cast<double>(before.passes + after.passes),
                                 static_cast<double>(before.failures() + after.failures()));
  double sum = 0;
  for (const Rates& rates : breakages)
    sum += std::exp(log_likelihood(before, rates.before) + log_likelihood(after, rates.after) - unchanged);
  return sum / breakages.size();
}

Winnings::Winnings(size_t case_count)
    : share_(std::min(0.5, expected_suspects / static_cast<double>(case_count))),
      cases_(case_count, {1, 1}) {}

void Winnings::add(size_t case_index, Pair pair, PassCount earlier) {
  // The first test's winnings are the product of this over the cases: one that is cleared costs only its
  // share.
  const auto factor = [&] { return 1 - share_ + share_ * against(case_index); };
  broken_ /= factor();
  for (size_t way = 0; way < breakages.size(); ++way) cases_[case_index][way] *= payoff(breakages[way], pair);
  broken_ *= factor();
  decline_ *= payoff(decline_from(earlier), pair);
}

double Winnings::against(size_t case_index) const {
  const auto [collapsed, unreliable] = cases_[case_index];
  return (collapsed + unreliable) / 2;
}

}  // namespace hone::eval
