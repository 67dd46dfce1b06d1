#include "eval/statistics/drops.hpp"

#include <gtest/gtest.h>

#include "eval/simulated_suite.hpp"

// The long constants are SciPy 1.17's: fisher_exact, hypergeom and permutation_test.
namespace hone::eval {
namespace {

std::vector<Mark> marks(PassCount count) {
  std::vector<Mark> all(count.runs);
  std::fill_n(all.begin(), count.passes, Mark{.passed = true});
  return all;
}

Samples samples(PassCount before, PassCount after) {
  return {marks(before), marks(after)};
}

// Of one case, among `steady` others that always pass.
DropFinding finding(PassCount before, PassCount after, size_t steady = 0) {
  std::vector<Samples> cases(steady, samples({before.runs, before.runs}, {after.runs, after.runs}));
  cases.push_back(samples(before, after));
  return test_for_drops(cases).cases.back();
}

TEST(Drops, IsFishersTestOnPassesAndFailures) {
  EXPECT_NEAR(finding({8, 8}, {0, 8}).p_value, 7.77000777000777e-05, 1e-12);
  EXPECT_NEAR(finding({9, 10}, {4, 12}).p_value, 0.010393631136665193, 1e-12);
  EXPECT_NEAR(finding({700, 1000}, {650, 1000}).p_value, 0.009642160807256807, 1e-10);
}

TEST(Drops, TestsTheSuiteWithinCases) {
  const Samples cases[] = {samples({5, 5}, {4, 5}), samples({5, 5}, {3, 5}), samples({4, 5}, {2, 5}),
                           samples({2, 5}, {3, 5}), samples({5, 5}, {5, 5}), samples({3, 4}, {1, 6})};
  const DropFinding suite = test_for_drops(cases).suite;
  EXPECT_NEAR(suite.p_value, 0.0364963636836275, 1e-12);
  EXPECT_EQ(suite.drop, Drop::unjudged);
}

TEST(Drops, OrdersMarksByStatusThenScore) {
  const Mark levels[] = {{false, 0}, {false, 0.9}, {true, 0.7}, {true, 1}};
  const Samples cases[] = {{.before = {levels[3], levels[2], levels[3], levels[1], levels[3], levels[2]},
                            .after = {levels[0], levels[1], levels[1], levels[2], levels[0]}}};
  const DropFinding found = test_for_drops(cases).cases[0];
  EXPECT_NEAR(found.p_value, 0.021645021645021644, 1e-12);
  EXPECT_EQ(found.drop, Drop::real);
}

TEST(Drops, LeavesUnjudgedWhatRepeatsAreTooFewFor) {
  EXPECT_EQ(finding({3, 3}, {0, 3}).drop, Drop::unjudged);
  EXPECT_EQ(finding({3, 3}, {2, 3}).drop, Drop::unjudged);
  EXPECT_EQ(finding({10, 10}, {0, 1}).drop, Drop::unjudged);
  EXPECT_EQ(finding({4, 4}, {1, 4}).drop, Drop::unjudged);
  EXPECT_EQ(finding({5, 5}, {4, 5}, 19).drop, Drop::unjudged);
  EXPECT_EQ(finding({6, 6}, {5, 6}, 19).drop, Drop::noise);
  EXPECT_EQ(finding({2, 3}, {2, 3}).drop, Drop::none);
  EXPECT_EQ(finding({1, 3}, {2, 3}).drop, Drop::none);
}

TEST(Drops, EnoughRepeatsClearASuiteOfFlakyCases) {
  std::vector<Samples> cases(20, samples({70, 100}, {70, 100}));
  cases[0] = samples({75, 100}, {62, 100});
  const DropFinding found = test_for_drops(cases).cases[0];
  EXPECT_LT(found.p_value, 0.05);
  EXPECT_EQ(found.drop, Drop::noise);
}

TEST(Drops, SharesTheErrorRateOnlyAmongCasesThatCouldUseIt) {
  EXPECT_EQ(finding({4, 4}, {0, 4}, 99).drop, Drop::real);
  std::vector<Samples> cases(3, samples({2, 4}, {2, 4}));
  cases.push_back(samples({4, 4}, {0, 4}));
  EXPECT_EQ(test_for_drops(cases).cases.back().drop, Drop::unjudged);
}

TEST(Drops, FindsManySmallDropsTogether) {
  const DropFindings found = test_for_drops(std::vector(6, samples({2, 2}, {1, 2})));
  EXPECT_NEAR(found.suite.p_value, 1.0 / 64, 1e-12);
  EXPECT_EQ(found.suite.drop, Drop::real);
}

TEST(Drops, CopesWithNoCasesAndWithThousands) {
  EXPECT_EQ(test_for_drops({}).suite.drop, Drop::none);
  EXPECT_NEAR(test_for_drops(std::vector(10'001, samples({1, 2}, {1, 2}))).suite.p_value, 0.503455, 1e-5);
}

TEST(Drops, RarelyCallsAnUnchangedSuiteWorse) {
  Simulator simulator(11);
  PassCount alarms;
  for (int round = 0; round < 1000; ++round) {
    std::vector<Samples> cases;
    for (const Rates& rates : simulator.flaky_suite(10)) {
      Samples& drawn = cases.emplace_back();
      for (int repeat = 0; repeat < 8; ++repeat) {
        drawn.before.push_back({.passed = simulator.passes(rates.before)});
        drawn.after.push_back({.passed = simulator.passes(rates.after)});
      }
    }
    const DropFindings found = test_for_drops(cases);
    const auto is_real = [](DropFinding one) { return one.drop == Drop::real; };
    alarms.add(is_real(found.suite) || std::ranges::any_of(found.cases, is_real));
  }
  EXPECT_LE(alarms.rate(), 0.05);
}

}  // namespace
}  // namespace hone::eval
