#include "eval/statistics/winnings.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone::eval {
namespace {

constexpr Pair every_pair[] = {{false, false}, {false, true}, {true, false}, {true, true}};

double chance_of(Pair pair, Rates truth) {
  return (pair.passed_before ? truth.before : 1 - truth.before) *
         (pair.passed_after ? truth.after : 1 - truth.after);
}

TEST(Winnings, Payoff) {
  EXPECT_DOUBLE_EQ(payoff({0.95, 0.05}, {true, false}), 1.9 * 1.9);
  EXPECT_NEAR(payoff({0.95, 0.05}, {true, true}), 1.9 * 0.1, 1e-12);
  EXPECT_NEAR(payoff({0.95, 0.05}, {false, true}), 0.1 * 0.1, 1e-12);
}

// The premise of Ville's inequality, and so of the rate of false alarms: whatever has gone before, one more
// pair on a case that did not get worse is not expected to win.
TEST(Winnings, AreNeverExpectedToGrowWithoutARegression) {
  Random random(7);
  for (int round = 0; round < 300; ++round) {
    const size_t case_count = 1 + random.below(30);
    Winnings winnings(case_count);
    EXPECT_DOUBLE_EQ(winnings.total(), 1);
    for (int step = 0; step < 30; ++step) {
      const size_t index = random.below(case_count);
      const size_t runs = random.below(20);
      const PassCount earlier{.passes = random.below(runs + 1), .runs = runs};
      const size_t percent = random.below(101);
      const size_t gain = random.below(2) * random.below(101 - percent);
      const Rates truth{static_cast<double>(percent) / 100, static_cast<double>(percent + gain) / 100};
      double expected = 0;
      for (const Pair pair : every_pair) {
        Winnings next = winnings;
        next.add(index, pair, earlier);
        expected += chance_of(pair, truth) * next.total();
      }
      ASSERT_LE(expected, winnings.total() * (1 + 1e-12));
      winnings.add(index, every_pair[random.below(4)], earlier);
    }
  }
}

TEST(Winnings, SuspicionFollowsTheRuns) {
  EXPECT_DOUBLE_EQ(suspicion({}, {}), 1);
  EXPECT_GT(suspicion({1, 1}, {0, 1}), 5);
  EXPECT_LT(suspicion({0, 1}, {0, 1}), 1);
  EXPECT_LT(suspicion({}, {1, 1}), 1);
  EXPECT_LT(suspicion({5000, 5000}, {5000, 5000}), 1e-9);
}

}  // namespace
}  // namespace hone::eval
