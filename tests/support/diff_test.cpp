#include "support/diff.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone {
namespace {

// Applies a patch strictly: every line of context and every removed line must be where the header says.
std::string patched(std::string_view text, const std::string& diff) {
  const std::string body = replace_all(diff, "\n\\ No newline at end of file\n", "\r");
  std::string result;
  size_t read = 0;
  for (size_t at = body.find("@@"); at < body.size();) {
    const size_t end = body.find_first_of("\r\n", at);
    const std::string line = body.substr(at + 1, end - at - 1) + (body[end] == '\n' ? "\n" : "");
    if (body[at] == '@') {
      size_t start = 0;
      for (int number = std::stoi(line.substr(3)); number > 1; --number) start = next_line(text, start);
      result += text.substr(read, start - read);
      read = start;
    } else if (body[at] != '+') {
      EXPECT_EQ(text.substr(read, line.size()), line) << diff;
      read += line.size();
    }
    if (body[at] == ' ' || body[at] == '+') result += line;
    at = end + 1;
  }
  return result.append(text.substr(read));
}

TEST(Diff, ShowsAChangeWithItsContext) {
  const std::vector<Edit> edits = {{{8, 9}, "E"}};
  EXPECT_EQ(unified_diff("f", "a\nb\nc\nd\ne\nf\n", edits),
            "--- a/f\n+++ b/f\n@@ -2,5 +2,5 @@\n b\n c\n d\n-e\n+E\n f\n");
}

TEST(Diff, AppliedGivesWhatTheEditsGive) {
  Random random(4);
  for (int round = 0; round < 1000; ++round) {
    const std::string text = "x" + random.text({"one\n", "two\n", "\n", "word "}, 30);
    std::vector<Edit> edits;
    for (size_t count = 1 + random.below(4); count > 0; --count) {
      const size_t begin = random.below(text.size());
      edits.push_back(
          {{begin, std::min(text.size(), begin + 1 + random.below(6))}, random.text({"new", "\n"}, 2)});
    }
    edits = without_overlaps(edits);
    ASSERT_EQ(patched(text, unified_diff("f", text, edits)), apply_edits(text, edits));
  }
}

}  // namespace
}  // namespace hone
