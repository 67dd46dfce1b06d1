#pragma once

#include <cstddef>

namespace hone::eval {

// Graded runs. One that ended in an error says nothing about the skill, and is not counted.
struct PassCount {
  size_t passes = 0;
  size_t runs = 0;

  void add(bool passed) {
    passes += passed ? 1 : 0;
    ++runs;
  }
  size_t failures() const { return runs - passes; }
  // Zero without runs.
  double rate() const { return runs == 0 ? 0 : static_cast<double>(passes) / static_cast<double>(runs); }
  bool is_mixed() const { return passes > 0 && passes < runs; }
};

}  // namespace hone::eval
