// Usage: gate-simulation [SEED]
// Plays the gate's own Referee against suites whose true pass rates are known, and prints a Markdown table.
// Each run draws a new seed, so the method cannot have been tuned to it.
#include <functional>
#include <iostream>
#include <string>

#include "eval/simulated_suite.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr size_t suites_per_row = 10'000;

// Zero where there is none.
struct Target {
  double most_alarms = 0;
  double least_alarms = 0;
  double most_runs = 0;
};

struct Scenario {
  std::string name;
  std::function<SimulatedSuite()> make;
  Target target;
};

// Each is a mean over the suites.
struct Figures {
  double alarms = 0;
  double runs = 0;
  double bound = 0;  // Over those that passed.
  double wrong_bounds = 0;
};

std::vector<Scenario> scenarios(Simulator& simulator) {
  const auto unchanged = [&](size_t size) { return [&, size] { return simulator.usual_suite(size); }; };
  const auto broken = [&](size_t size, size_t count, double rate) {
    return [&, size, count, rate] { return simulator.with_broken(simulator.usual_suite(size), count, rate); };
  };
  const auto declined = [&](size_t size, double kept) {
    return [&, size, kept] { return Simulator::with_decline(simulator.usual_suite(size), kept); };
  };
  const Target quiet{.most_alarms = 0.05};
  return {
      {"none", unchanged(20), {.most_alarms = 0.05, .most_runs = 80}},
      {"one: a case falls to 0.05", broken(20, 1, 0.05), {.least_alarms = 0.9, .most_runs = 80}},
      {"three: three fall to 0.3", broken(20, 3, 0.3), {.least_alarms = 0.9}},
      {"diffuse: all times 0.8", declined(20, 0.8), {.least_alarms = 0.7}},
      {"none, 5 cases", unchanged(5), quiet},
      {"none, 100 cases", unchanged(100), quiet},
      {"none, every case flaky", [&] { return simulator.flaky_suite(20); }, quiet},
      {"none, every case a coin toss", [] { return SimulatedSuite(20, {0.5, 0.5}); }, quiet},
      {"one, 5 cases", broken(5, 1, 0.05)},
      {"one, 100 cases", broken(100, 1, 0.05)},
      {"a case falls to 0.3", broken(20, 1, 0.3)},
      {"a case falls to 0.6", broken(20, 1, 0.6)},
      {"all times 0.9", declined(20, 0.9)},
      {"all times 0.8, every case flaky",
       [&] { return Simulator::with_decline(simulator.flaky_suite(20), 0.8); }},
  };
}

Figures measure(Simulator& simulator, const Scenario& scenario, size_t parallelism) {
  Figures sums;
  for (size_t round = 0; round < suites_per_row; ++round) {
    const SimulatedSuite suite = scenario.make();
    Referee referee(suite.size(), parallelism);
    sums.runs += static_cast<double>(simulator.play(referee, suite));
    if (referee.decision() == Decision::regression) {
      ++sums.alarms;
      continue;
    }
    const double bound = referee.most_missed_drop();
    sums.bound += bound;
    if (bound < mean_fall(suite)) ++sums.wrong_bounds;
  }
  return {.alarms = sums.alarms / suites_per_row,
          .runs = sums.runs / suites_per_row,
          .bound = sums.bound / std::max(suites_per_row - sums.alarms, 1.0),
          .wrong_bounds = sums.wrong_bounds / suites_per_row};
}

std::string target_cell(Target target, const Figures& serial, const Figures& parallel) {
  std::string goal;
  bool is_met = true;
  if (target.most_alarms > 0) {
    goal = formatted("at most {:.0f}%", target.most_alarms * 100);
    is_met = std::max(serial.alarms, parallel.alarms) <= target.most_alarms;
  } else if (target.least_alarms > 0) {
    goal = formatted("at least {:.0f}%", target.least_alarms * 100);
    is_met = std::min(serial.alarms, parallel.alarms) >= target.least_alarms;
  }
  if (target.most_runs > 0) {
    goal += formatted(" in {:.0f} runs", target.most_runs);
    is_met = is_met && std::max(serial.runs, parallel.runs) <= target.most_runs;
  }
  if (goal.empty()) return goal;
  return goal + (is_met ? ": met" : ": **missed**");
}

void print_table(uint64_t seed) {
  Simulator simulator(seed);
  std::cout
      << formatted("The gate on {} simulated suites a cell, of 20 cases unless stated. Seed {}.\n\n",
                   with_separators(suites_per_row), seed)
      << "| Change | Regression found | Agent runs | The same, 8 at once | Bound stated | Bound wrong | "
         "Target |\n|---|--:|--:|--:|--:|--:|---|\n";
  for (const Scenario& scenario : scenarios(simulator)) {
    const Figures serial = measure(simulator, scenario, 1);
    const Figures parallel = measure(simulator, scenario, 8);
    const std::string bound = serial.alarms < 1 ? formatted("{:.0f} points", serial.bound * 100) : "-";
    std::cout << formatted("| {} | {:.1f}% | {:.0f} | {:.1f}% in {:.0f} | {} | {:.1f}% | {} |\n",
                           scenario.name, serial.alarms * 100, serial.runs, parallel.alarms * 100,
                           parallel.runs, bound, serial.wrong_bounds * 100,
                           target_cell(scenario.target, serial, parallel));
  }
}

}  // namespace
}  // namespace hone::eval

int main(int count, char** words) {
  hone::eval::print_table(count > 1 ? std::stoull(words[1]) : std::random_device()());
}
