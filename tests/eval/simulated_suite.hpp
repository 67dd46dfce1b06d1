#pragma once

#include <algorithm>
#include <random>
#include <vector>

#include "eval/verdict/referee.hpp"

// Suites whose true pass rates are known, for the tests and the benchmark of the gate.
namespace hone::eval {

using SimulatedSuite = std::vector<Rates>;

class Simulator {
 public:
  static constexpr double reliable = 0.98;

  explicit Simulator(uint64_t seed) : engine_(seed) {}

  // 70% of its cases are reliable, 20% flaky and 10% all but hopeless, in no order.
  SimulatedSuite usual_suite(size_t size) {
    SimulatedSuite suite = flaky_suite(size);
    const size_t reliable_count = (size * 7 + 5) / 10;
    std::fill_n(suite.begin(), reliable_count, Rates{reliable, reliable});
    std::fill_n(suite.rbegin(), size / 10, Rates{0.05, 0.05});
    std::ranges::shuffle(suite, engine_);
    return suite;
  }

  SimulatedSuite flaky_suite(size_t size) {
    SimulatedSuite suite(size);
    for (Rates& rates : suite) rates.before = rates.after = 0.5 + 0.4 * uniform();
    return suite;
  }

  // Lowers some of the reliable cases, picked at random.
  SimulatedSuite with_broken(SimulatedSuite suite, size_t count, double rate) {
    for (Rates& rates : suite) {
      if (count == 0 || rates.before != reliable) continue;
      rates.after = rate;
      --count;
    }
    std::ranges::shuffle(suite, engine_);
    return suite;
  }

  static SimulatedSuite with_decline(SimulatedSuite suite, double kept) {
    for (Rates& rates : suite) rates.after *= kept;
    return suite;
  }

  bool passes(double rate) { return uniform() < rate; }

  // Answers the referee until it decides, and returns how many runs that took.
  size_t play(Referee& referee, const SimulatedSuite& suite) {
    size_t runs = 0;
    std::vector<RunOutcome> outcomes;
    while (referee.decision() == Decision::open) {
      outcomes.clear();
      for (const auto [index, side] : referee.wanted()) {
        const double rate = side == Side::before ? suite[index].before : suite[index].after;
        outcomes.push_back(passes(rate) ? RunOutcome::passed : RunOutcome::failed);
      }
      runs += outcomes.size();
      referee.report(outcomes);
    }
    return runs;
  }

 private:
  double uniform() { return std::uniform_real_distribution()(engine_); }

  std::mt19937_64 engine_;
};

// What Referee::most_missed_drop bounds.
inline double mean_fall(const SimulatedSuite& suite) {
  double sum = 0;
  for (const Rates& rates : suite) sum += std::max(rates.before - rates.after, 0.0);
  return sum / static_cast<double>(suite.size());
}

}  // namespace hone::eval
