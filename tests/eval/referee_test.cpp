#include "eval/verdict/referee.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "eval/simulated_suite.hpp"

namespace hone::eval {
namespace {

using Agent = std::function<RunOutcome(WantedRun run, size_t runs_so_far)>;

size_t play(Referee& referee, const Agent& agent) {
  size_t runs = 0;
  while (referee.decision() == Decision::open) {
    std::vector<RunOutcome> outcomes;
    for (const WantedRun run : referee.wanted()) outcomes.push_back(agent(run, runs++));
    referee.report(outcomes);
  }
  EXPECT_TRUE(referee.wanted().empty());
  return runs;
}

struct Figures {
  PassCount alarms;
  double runs = 0;
  PassCount wrong_bounds;
};

Figures measure(Simulator& simulator, size_t parallelism, const std::function<SimulatedSuite()>& make) {
  constexpr int rounds = 600;
  Figures figures;
  for (int round = 0; round < rounds; ++round) {
    const SimulatedSuite suite = make();
    Referee referee(suite.size(), parallelism);
    figures.runs += static_cast<double>(simulator.play(referee, suite)) / rounds;
    const bool is_alarm = referee.decision() == Decision::regression;
    figures.alarms.add(is_alarm);
    figures.wrong_bounds.add(!is_alarm && referee.most_missed_drop() < mean_fall(suite));
  }
  return figures;
}

TEST(Referee, NeverRunsTheOldVersionIfTheNewOnePasses) {
  Referee referee(20, 1);
  const size_t runs = play(referee, [](WantedRun run, size_t) {
    EXPECT_EQ(run.side, Side::after);
    return RunOutcome::passed;
  });
  EXPECT_EQ(runs, 40U);
  EXPECT_EQ(referee.decision(), Decision::no_regression);
  EXPECT_NEAR(referee.most_missed_drop(), 0.0722, 1e-4);
}

TEST(Referee, ScreensAsOftenAsAsked) {
  EXPECT_EQ(Referee(1, 1).screen_size(), 8U);
  EXPECT_EQ(Referee(10, 1).screen_size(), 40U);
  EXPECT_EQ(Referee(100, 1).screen_size(), 200U);
  EXPECT_EQ(Referee(20, 1, 5).screen_size(), 100U);
}

TEST(Referee, AlwaysFindsACaseThatGoesFromAlwaysPassingToNever) {
  Simulator simulator(1);
  for (const size_t size : {1, 2, 20, 100, 10'000}) {
    for (const size_t parallelism : {1, 3, 256}) {
      SimulatedSuite suite(size, {1, 1});
      suite.back().after = 0;
      Referee referee(size, parallelism);
      simulator.play(referee, suite);
      EXPECT_EQ(referee.decision(), Decision::regression) << size << " cases, " << parallelism;
    }
  }
}

TEST(Referee, StopsEarlyWhenEverythingIsBroken) {
  Referee referee(1000, 1);
  EXPECT_LE(Simulator(1).play(referee, SimulatedSuite(1000, {1, 0})), 60U);
  EXPECT_EQ(referee.decision(), Decision::regression);
}

TEST(Referee, PassesWhatBothVersionsFailAndWhatImproved) {
  for (const Rates rates : {Rates{0, 0}, Rates{0, 1}}) {
    Referee referee(20, 4);
    Simulator(1).play(referee, SimulatedSuite(20, rates));
    EXPECT_EQ(referee.decision(), Decision::no_regression);
  }
}

TEST(Referee, TakesNoEvidenceFromTheRunsThatRaisedASuspicion) {
  Referee referee(20, 1);
  referee.report(std::vector(20, RunOutcome::failed));
  referee.report(std::vector(20, RunOutcome::passed));
  EXPECT_EQ(referee.decision(), Decision::open);
  EXPECT_DOUBLE_EQ(referee.winnings().total(), 1);
}

TEST(Referee, AsksAgainForARunThatEndedInAnError) {
  Referee referee(20, 4);
  const size_t runs = play(referee, [](WantedRun, size_t so_far) {
    return so_far == 3 || so_far == 30 ? RunOutcome::error : RunOutcome::passed;
  });
  EXPECT_EQ(runs, 42U);
  EXPECT_EQ(referee.decision(), Decision::no_regression);
  for (const CaseRecord& record : referee.cases()) EXPECT_EQ(record.after.runs, 2U);
}

TEST(Referee, GivesNoVerdictWheneverAnOutageBegins) {
  for (const bool is_broken : {false, true}) {
    const auto outcome = [&](WantedRun run) {
      return is_broken && run.case_index == 7 && run.side == Side::after ? RunOutcome::failed
                                                                         : RunOutcome::passed;
    };
    Referee undisturbed(20, 4);
    const size_t needed = play(undisturbed, [&](WantedRun run, size_t) { return outcome(run); });
    for (size_t start = 0; start < needed; ++start) {
      Referee referee(20, 4);
      play(referee,
           [&](WantedRun run, size_t so_far) { return so_far < start ? outcome(run) : RunOutcome::error; });
      EXPECT_EQ(referee.decision(), Decision::too_many_errors) << start;
    }
  }
}

TEST(Referee, DoesNotPassAVersionThatOftenEndsInAnError) {
  Referee referee(100, 1);
  play(referee,
       [](WantedRun, size_t so_far) { return so_far % 5 == 0 ? RunOutcome::error : RunOutcome::passed; });
  EXPECT_EQ(referee.decision(), Decision::too_many_errors);
}

TEST(Referee, MeetsItsTargets) {
  Simulator simulator(2027);
  for (const size_t parallelism : {1, 8}) {
    const auto on = [&](const auto& change) {
      return measure(simulator, parallelism, [&] { return change(simulator.usual_suite(20)); });
    };
    const Figures none = on(std::identity());
    EXPECT_LE(none.alarms.rate(), 0.05);
    EXPECT_LE(none.runs, 80);
    const Figures one = on([&](const auto& suite) { return simulator.with_broken(suite, 1, 0.05); });
    EXPECT_GE(one.alarms.rate(), 0.9);
    EXPECT_LE(one.runs, 80);
    EXPECT_GE(on([&](const auto& suite) { return simulator.with_broken(suite, 3, 0.3); }).alarms.rate(), 0.9);
    EXPECT_GE(on([&](const auto& suite) { return Simulator::with_decline(suite, 0.8); }).alarms.rate(), 0.7);
  }
}

TEST(Referee, KeepsItsErrorRatesAtAnyPassRate) {
  Simulator simulator(4);
  for (const size_t size : {1, 5, 20}) {
    for (const double rate : {0.3, 0.5, 0.725, 0.9}) {
      EXPECT_LE(measure(simulator, 2, [&] { return SimulatedSuite(size, {rate, rate}); }).alarms.rate(),
                0.05);
      EXPECT_LE(measure(simulator, 2, [&] { return SimulatedSuite(size, {1, rate}); }).wrong_bounds.rate(),
                0.06);
    }
  }
}

}  // namespace
}  // namespace hone::eval
