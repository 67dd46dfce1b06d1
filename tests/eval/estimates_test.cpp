#include "eval/statistics/estimates.hpp"

#include <gtest/gtest.h>

#include "eval/simulated_suite.hpp"
#include "random.hpp"

// The long constants are SciPy 1.17's: binomtest, beta.ppf, ttest_1samp and hypergeom.
namespace hone::eval {
namespace {

void expect_interval(Interval actual, double value, double low, double high) {
  EXPECT_NEAR(actual.value, value, 1e-9);
  EXPECT_NEAR(actual.low, low, 1e-9);
  EXPECT_NEAR(actual.high, high, 1e-9);
}

TEST(Estimates, PassRate) {
  expect_interval(pass_rate({0, 0}), 0, 0, 1);
  expect_interval(pass_rate({0, 1}), 0, 0, 0.975);
  expect_interval(pass_rate({3, 3}), 1, 0.2924017738212867, 1);
  expect_interval(pass_rate({7, 10}), 0.7, 0.3475471499399921, 0.9332604888222655);
  expect_interval(pass_rate({1, 20}), 0.05, 0.0012650894979560339, 0.24873276277202772);
  expect_interval(pass_rate({950, 1000}), 0.95, 0.9346095120845064, 0.9626646023953394);
}

TEST(Estimates, MeanRateCountsCases) {
  expect_interval(mean_rate(std::vector{1.0, 1.0, 0.5, 0.25}), 0.6875, 0.15634030658431664,
                  0.9847862804449491);
}

TEST(Estimates, MeanDifference) {
  expect_interval(mean_difference(std::vector{1.0, 0.5, 0.0, 0.25, 1.0, -0.25, 0.75, 0.5}), 0.46875,
                  -0.08868090924877742, 0.8386809092487775);
  expect_interval(mean_difference(std::vector(5, 1.0)), 1, 0.015168042530006032, 1);
  expect_interval(mean_difference(std::vector(20, 0.0)), 0, -0.13682854540003786, 0.13682854540003786);
  expect_interval(mean_difference(std::vector{1.0}), 1, -1, 1);
  expect_interval(mean_difference({}), 0, -1, 1);
}

// Cases are drawn from a population in which the skill rescues `helped` of them, and does nothing for the
// rest.
TEST(Estimates, MeanDifferenceCoversTheTruth) {
  Simulator simulator(3);
  for (const size_t size : {3, 8, 30}) {
    for (const double helped : {0.05, 0.3, 0.9}) {
      PassCount covered;
      for (int round = 0; round < 1000; ++round) {
        std::vector<double> differences(size);
        for (double& difference : differences) difference = simulator.passes(helped) ? 1 : 0;
        const Interval lift = mean_difference(differences);
        covered.add(lift.low <= helped && helped <= lift.high);
        ASSERT_TRUE(lift.low <= lift.value && lift.value <= lift.high);
      }
      EXPECT_GE(covered.rate(), 0.94) << size << " cases, " << helped;
    }
  }
}

TEST(Estimates, MostMeanChance) {
  EXPECT_NEAR(most_mean_chance(0, 40), 0.07215752450551456, 1e-9);
  EXPECT_NEAR(most_mean_chance(2, 40), 0.14915196127321304, 1e-9);
  EXPECT_NEAR(most_mean_chance(12, 200), 0.09540141772987737, 1e-9);
  EXPECT_EQ(most_mean_chance(39, 40), 1);
  EXPECT_EQ(most_mean_chance(40, 40), 1);
}

TEST(Estimates, MostMeanChanceHoldsForUnequalChances) {
  Random random(5);
  for (int round = 0; round < 500; ++round) {
    const size_t trials = 1 + random.below(12);
    std::vector<double> chance_of_count{1};
    double mean = 0;
    for (size_t trial = 0; trial < trials; ++trial) {
      const double chance = random.below(2) == 0 ? 1 : static_cast<double>(random.below(101)) / 100;
      mean += chance / static_cast<double>(trials);
      chance_of_count.push_back(0);
      for (size_t count = trial + 1; count > 0; --count)
        chance_of_count[count] += (chance_of_count[count - 1] - chance_of_count[count]) * chance;
      chance_of_count[0] *= 1 - chance;
    }
    double wrong = 0;
    for (size_t count = 0; count <= trials; ++count)
      if (most_mean_chance(count, trials) < mean - 1e-12) wrong += chance_of_count[count];
    EXPECT_LE(wrong, 0.05);
  }
}

TEST(Estimates, PassAtK) {
  EXPECT_NEAR(pass_at_k({3, 10}, 4), 0.8333333333333334, 1e-12);
  EXPECT_NEAR(pass_at_k({3, 2000}, 500), 0.5783360899669054, 1e-9);
  EXPECT_NEAR(pass_all_k({7, 10}, 4), 0.16666666666666666, 1e-12);
  EXPECT_EQ(pass_at_k({1, 3}, 3), 1);
  EXPECT_EQ(pass_all_k({2, 3}, 3), 0);
}

TEST(Estimates, PassAtKIsUnbiased) {
  const double ways[] = {1, 5, 10, 10, 5, 1};
  double some = 0;
  double all = 0;
  for (size_t passes = 0; passes <= 5; ++passes) {
    const double chance = ways[passes] * std::pow(0.7, passes) * std::pow(0.3, 5 - passes);
    some += chance * pass_at_k({passes, 5}, 3);
    all += chance * pass_all_k({passes, 5}, 3);
  }
  EXPECT_NEAR(some, 1 - 0.3 * 0.3 * 0.3, 1e-12);
  EXPECT_NEAR(all, 0.7 * 0.7 * 0.7, 1e-12);
}

}  // namespace
}  // namespace hone::eval
