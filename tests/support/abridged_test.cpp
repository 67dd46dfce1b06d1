#include "support/abridged.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

TEST(Abridged, KeepsBothEndsWholeAndCountsTheRest) {
  constexpr size_t most_bytes = 200;
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = random.text({"a", "é", "表", "😀", "\n"}, 200);
    const auto [head, omitted, tail] = abridged(text, most_bytes);
    EXPECT_EQ(omitted > 0, text.size() > most_bytes);
    EXPECT_EQ(head.size() + omitted + tail.size(), text.size());
    EXPECT_LE(head.size() + tail.size(), most_bytes);
    EXPECT_TRUE(text.starts_with(head) && text.ends_with(tail));
    EXPECT_FALSE(first_invalid_byte(head) || first_invalid_byte(tail));
  }
}

}  // namespace
}  // namespace hone
