#include "support/diagnostic.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/unicode.hpp"

namespace hone {
namespace {

std::string underlined(const Span& span) {
  return span.excerpt.substr(span.underline_begin, span.underline_end - span.underline_begin);
}

TEST(Span, CountsColumnsInCharactersAndSkipsAByteOrderMark) {
  const std::string text = std::string(byte_order_mark) + "表格 here\r\nnext";
  const Span span = SpanFinder(text).find({text.find("here"), text.size()});
  EXPECT_EQ(span.line, 1U);
  EXPECT_EQ(span.column, 4U);
  EXPECT_EQ(span.end_column, 8U);
  EXPECT_EQ(underlined(span), "here");
}

TEST(Span, ShowsOnlyTheNearbyPartOfALongLine) {
  const std::string text = std::string(100'000, 'a') + "HERE" + std::string(100'000, 'z');
  const Span span = SpanFinder(text).find({100'000, 100'004});
  EXPECT_LT(span.excerpt.size(), 200U);
  EXPECT_EQ(underlined(span), "HERE");
}

TEST(Span, IsTheSameInAnyOrderOfAsking) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    const std::string text = random.text({"word ", "\n", "\r\n", "表", "a longer run of plain words "}, 80);
    SpanFinder finder(text);
    for (int question = 0; question < 10; ++question) {
      const size_t begin = random.below(text.size() + 2);
      const Range range = {begin, begin + random.below(300)};
      const Span span = finder.find(range);
      const Span fresh = SpanFinder(text).find(range);
      ASSERT_EQ(std::tie(span.line, span.column, span.excerpt),
                std::tie(fresh.line, fresh.column, fresh.excerpt));
      ASSERT_LE(span.underline_begin, span.underline_end);
      ASSERT_LE(span.underline_end, span.excerpt.size());
    }
  }
}

}  // namespace
}  // namespace hone
