#include "support/text.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/paths.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

TEST(Text, SuggestsOnlyWhatIsClose) {
  constexpr std::string_view words[] = {"build", "lint", "description"};
  EXPECT_EQ(closest_match("biuld", words), "build");
  EXPECT_EQ(closest_match("LINT", words), "lint");
  EXPECT_EQ(closest_match("desciptoin", words), "description");
  EXPECT_EQ(closest_match("test", words), std::nullopt);
  EXPECT_EQ(closest_match(std::string(500, 'a'), words), std::nullopt);
}

TEST(Text, FindsLinesWhateverTheirEndings) {
  const std::string_view text = "one\r\ntwo\n\nlast";
  EXPECT_EQ(line_around(text, 0).in(text), "one");
  EXPECT_EQ(line_around(text, 4).in(text), "one");
  EXPECT_EQ(line_around(text, 5).in(text), "two");
  EXPECT_EQ(line_around(text, 9).in(text), "");
  EXPECT_EQ(line_around(text, 99).in(text), "last");
}

TEST(Text, DropsTheLaterOfTwoOverlappingEdits) {
  const std::vector<Edit> edits = {{{4, 5}, "E"}, {{1, 3}, "-"}, {{2, 4}, "lost"}};
  EXPECT_EQ(apply_edits("abcdef", without_overlaps(edits)), "a-dEf");
}

TEST(Text, TheQuickSearchesAgreeWithThePlainOnes) {
  Random random(10);
  for (int round = 0; round < 2000; ++round) {
    const std::string text = random.text({"a", "e", "Q", "/", "\n"}, 300);
    const std::string part = random.text({"a", "e", "Q", "/"}, 5);
    ASSERT_EQ(find_text(text, part), text.find(part));
    ASSERT_EQ(text.size() - replace_all(text, "\n", "").size(), count_line_breaks(text));
  }
}

TEST(Text, PercentEncodingRoundTrips) {
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    const std::string path = random.text({"a", "/", " ", "%", "%2", "é", "#", "\n", "41"}, 10);
    EXPECT_EQ(percent_decode(percent_encode(path)), path);
  }
}

TEST(Unicode, SpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1B[2Jb\r"), "a<U+001B>[2Jb<U+000D>");
  EXPECT_EQ(printable("\xC2\x9B \xFF"), "<U+009B> <FF>");
  EXPECT_EQ(printable("表格 é 👩\u200D💻"), "表格 é 👩\u200D💻");
}

TEST(Unicode, FindsAnInvalidByteAtAnyAlignment) {
  for (size_t offset = 0; offset < 20; ++offset) {
    EXPECT_EQ(first_invalid_byte(std::string(offset, 'a') + "\xE9" + std::string(20, 'z')), offset);
    EXPECT_EQ(first_invalid_byte(std::string(offset, 'a') + "é表" + std::string(20, 'z')), std::nullopt);
  }
}

TEST(Paths, AFolderDoesNotHoldItsNamesakes) {
  const auto within = [](std::string_view path, std::string_view folder) { return is_within(path, folder); };
  EXPECT_TRUE(within("/a/b", "/a/b"));
  EXPECT_TRUE(within("/a/b/c", "/a/b"));
  EXPECT_TRUE(within("/a", "/"));
  EXPECT_FALSE(within("/a/bc", "/a/b"));
}

TEST(Paths, PatternsMatchAsInAnIgnoreFile) {
  EXPECT_TRUE(matches_pattern("assets/raw/a.psd", "*.psd"));
  EXPECT_TRUE(matches_pattern("assets/notes/a.md", "notes/"));
  EXPECT_TRUE(matches_pattern("assets/raw/a.psd", "assets/raw"));
  EXPECT_TRUE(matches_pattern("assets/raw/a.psd", "assets/**/*.psd"));
  EXPECT_FALSE(matches_pattern("assets/raw/a.psd", "assets/*.psd"));
  EXPECT_FALSE(matches_pattern("assets/notes/a.md", "/notes"));
}

}  // namespace
}  // namespace hone
