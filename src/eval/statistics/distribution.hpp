#pragma once

#include <cstddef>
#include <span>
#include <vector>

// The exact distributions behind permutation tests.
namespace hone::eval {

// The chance of each whole number. Tails too thin to matter are left off, which keeps sums of many cheap.
class Distribution {
 public:
  // Zero for certain.
  Distribution() = default;
  Distribution(size_t lowest, std::vector<double> chances);

  // Of the sum of `draws` items, drawn without replacement from an urn with `counts[value]` of each value.
  static Distribution of_draws(std::span<const size_t> counts, size_t draws);

  // Of the sum of two independent numbers.
  Distribution plus(const Distribution& other) const;

  double chance_of_at_most(size_t value) const;
  double chance_of_lowest() const { return chances_.front(); }

 private:
  size_t lowest_ = 0;
  std::vector<double> chances_{1};
};

// The logarithm of the number of ways to choose `chosen` of `count`.
double log_choices(size_t count, size_t chosen);

}  // namespace hone::eval
