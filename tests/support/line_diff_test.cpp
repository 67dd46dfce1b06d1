#include "support/line_diff.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

TEST(LineEdits, TouchOnlyTheLinesThatDiffer) {
  const std::vector<Edit> edits = line_edits("a\nb\nc\nd\n", "a\nB\nc\nd\ne");
  ASSERT_EQ(edits.size(), 2);
  EXPECT_EQ(edits[0].range.in("a\nb\nc\nd\n"), "b\n");
  EXPECT_EQ(edits[0].replacement, "B\n");
  EXPECT_EQ(edits[1].range.size(), 0);
  EXPECT_EQ(edits[1].replacement, "e");
}

TEST(LineEdits, TurnOneTextIntoTheOther) {
  Random random(3);
  for (int round = 0; round < 3000; ++round) {
    const std::string before = random.text({"a\n", "b\n", "c\r\n", "\n", "d"}, 10);
    const std::string after = random.text({"a\n", "b\n", "c\r\n", "\n", "d"}, 10);
    const std::vector<Edit> edits = line_edits(before, after);
    ASSERT_EQ(apply_edits(before, edits), after) << before;
    for (const Edit& edit : edits) EXPECT_TRUE(edit.range.begin == 0 || before[edit.range.begin - 1] == '\n');
    EXPECT_TRUE(line_edits(before, before).empty());
  }
}

TEST(LineEdits, AreStillRightWhenTooMuchDiffersToCompare) {
  Random random(4);
  std::string before;
  std::string after;
  for (int line = 0; line < 3000; ++line) {
    before += std::to_string(random.below(50)) + "\n";
    after += std::to_string(random.below(50)) + "\n";
  }
  EXPECT_EQ(apply_edits(before, line_edits(before, after)), after);
}

}  // namespace
}  // namespace hone
