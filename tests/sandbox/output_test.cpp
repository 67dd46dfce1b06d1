#include "sandbox/output.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/unicode.hpp"

namespace hone::sandbox {
namespace {

std::string bounded(std::string_view text, size_t limit, size_t piece_size) {
  BoundedText kept(limit);
  for (size_t offset = 0; offset < text.size(); offset += piece_size)
    kept.append(text.substr(offset, piece_size));
  return kept.text();
}

TEST(BoundedText, KeepsAllThatFitsAndElseBothEnds) {
  EXPECT_EQ(bounded("abcdef", 6, 1), "abcdef");
  const std::string cut = bounded("abcdefghijklmnopqrstuvwxyz", 6, 1);
  EXPECT_TRUE(cut.starts_with("abc\n[20 ") && cut.ends_with(" left out]\nxyz")) << cut;
}

TEST(BoundedText, SplitsNoCharacterHoweverTheTextArrives) {
  Random random(1);
  for (int round = 0; round < 1000; ++round) {
    const std::string text = random.text({"a", "b", "é", "表", "🙂"}, 60);
    const size_t limit = 2 + random.below(40);
    const std::string kept = bounded(text, limit, 1 + random.below(9));
    ASSERT_EQ(kept, bounded(text, limit, 1000));
    ASSERT_FALSE(first_invalid_byte(kept)) << kept;
    ASSERT_TRUE(text.starts_with(kept.substr(0, kept.find('\n'))));
    ASSERT_TRUE(text.ends_with(kept.substr(kept.rfind('\n') + 1)));
  }
}

}  // namespace
}  // namespace hone::sandbox
