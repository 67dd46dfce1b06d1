#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

// Whether repeated runs got worse by more than chance. Where no case did, it says otherwise at most 5% of the
// time: half of that is for the cases one by one, and half for the suite as a whole.
namespace hone::eval {

// How well a run did. Any pass is better than any failure.
struct Mark {
  bool passed = false;
  double score = 0;

  std::partial_ordering operator<=>(const Mark&) const = default;
};

// Of one case. Neither is empty.
struct Samples {
  std::vector<Mark> before;
  std::vector<Mark> after;
};

enum class Drop : uint8_t {
  none,
  noise,     // The runs could have shown a real drop, and this one is well within chance.
  unjudged,  // They are too few to tell.
  real,
};

struct DropFinding {
  Drop drop = Drop::none;
  double p_value = 1;  // One-sided, and not adjusted for the number of cases.
};

struct DropFindings {
  std::vector<DropFinding> cases;
  DropFinding suite;
};

// Exact permutation tests. On passes and failures alone they are Fisher's test and its stratified form.
DropFindings test_for_drops(std::span<const Samples> cases);

}  // namespace hone::eval
