#include "eval/grade/patterns.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/error.hpp"

namespace hone::eval {
namespace {

bool matches(const std::string& glob, std::string_view path) {
  return Globs({&glob, 1}).matches(path);
}

TEST(Globs, StarsStopAtSlashesUnlessDoubled) {
  EXPECT_TRUE(matches("*.md", "a.md"));
  EXPECT_FALSE(matches("*.md", "d/a.md"));
  EXPECT_TRUE(matches("**/*.md", "a.md"));
  EXPECT_TRUE(matches("d/**/*.md", "d/e/f/a.md"));
  EXPECT_FALSE(matches("d/**/a.md", "d/ba.md"));
  EXPECT_FALSE(matches("a?b", "a/b"));
}

TEST(Globs, TakeChoicesAndSets) {
  EXPECT_TRUE(matches("{a,b{c,d}}.txt", "bd.txt"));
  EXPECT_FALSE(matches("{a,b}.txt", "a,b.txt"));
  EXPECT_TRUE(matches("[a-c][!x]", "by"));
  EXPECT_FALSE(matches("[a-c][!x]", "bx"));
}

TEST(Globs, TakeTheRestLiterally) {
  for (const char* name : {"a+b (1).txt", "a,b", "{a", "[a", "表.md", "^$|"})
    EXPECT_TRUE(matches(name, name)) << name;
  EXPECT_FALSE(matches("a.b", "axb"));
  EXPECT_FALSE(matches(R"(\*)", "a"));
}

TEST(Globs, AFolderMatchesAllInIt) {
  EXPECT_TRUE(matches("./out/", "out/a/b"));
  EXPECT_FALSE(matches("out", "output"));
  EXPECT_FALSE(Globs({}).matches(""));
}

TEST(Globs, AnyTextIsOne) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const std::string glob =
        random.text({"a", "z", "*", "/", "[", "]", "!", "-", "{", "}", ",", "\\", ":", "^"}, 8);
    EXPECT_NO_THROW(matches(glob, "a/z")) << glob;
  }
}

TEST(GoPattern, ReadsWhatGoReads) {
  EXPECT_FALSE(go_pattern("^b").matches("a\nb"));
  EXPECT_TRUE(go_pattern("(?m)^b$").matches("a\nb\nc"));
  EXPECT_TRUE(go_pattern(R"(^[\w-.]+$)").matches("a-b.c"));
  EXPECT_TRUE(go_pattern(R"(^[\\w-z]$)").matches("y"));
  EXPECT_TRUE(go_pattern(R"(\Q\w-\E)").matches(R"(\w-)"));
  EXPECT_TRUE(go_pattern(R"(^(a|b)+c)").matches(std::string(100'000, 'a') + "c"));
  EXPECT_THROW(go_pattern("[a"), Error);
}

}  // namespace
}  // namespace hone::eval
