#pragma once

#include <array>
#include <vector>

#include "eval/statistics/pass_count.hpp"

// Evidence of a regression, as the winnings of bets on pairs of runs. If no case got worse every bet is at
// best fair, so by Ville's inequality the winnings ever reach 1/a with a chance of at most a. That holds
// however the pairs are chosen and whenever they stop. docs/verdicts.md has the proof.
namespace hone::eval {

// A case's chance of passing with each version of a skill.
struct Rates {
  double before = 0;
  double after = 0;
};

// One fresh run of a case with each version.
struct Pair {
  bool passed_before = false;
  bool passed_after = false;
};

// What a stake of 1 on these rates returns. Its mean is at most 1 whenever the true rate did not fall.
double payoff(Rates guess, Pair pair);

// How much likelier these runs are from a case that broke than from one that did not change. It only steers
// the choice of pairs, so it may count any runs, and its guesses have no bearing on false alarms.
double suspicion(PassCount before, PassCount after);

class Winnings {
 public:
  static constexpr double false_alarm_rate = 0.05;

  explicit Winnings(size_t case_count);

  // `earlier` is how the old version did on this case before this pair.
  void add(size_t case_index, Pair pair, PassCount earlier);

  // The winnings of the two tests, which each start with half of the stake.
  double of_broken_cases() const { return broken_ / 2; }
  double of_general_decline() const { return decline_ / 2; }
  double total() const { return of_broken_cases() + of_general_decline(); }
  bool is_proof() const { return total() >= 1 / false_alarm_rate; }

  // What a stake of 1 on this case having broken has become.
  double against(size_t case_index) const;

 private:
  double share_;                              // Of the first test's winnings, staked on each case.
  std::vector<std::array<double, 2>> cases_;  // For each way of breaking.
  double broken_ = 1;
  double decline_ = 1;
};

}  // namespace hone::eval
