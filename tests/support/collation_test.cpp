#include "support/collation.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

TEST(Collation, TheQuickWayAgreesWithIcu) {
  Random random(6);
  const auto word = [&] {
    return random.text({"a", "A", "b", "B"}, 3) + static_cast<char>(' ' + random.below(95)) +
           random.text({"a", "A", "/", "."}, 2);
  };
  for (int round = 0; round < 100'000; ++round) {
    const std::string left = word();
    const std::string right = word();
    ASSERT_EQ(collates_before(left, right), icu_collates_before(left, right)) << left << " and " << right;
  }
}

}  // namespace
}  // namespace hone
