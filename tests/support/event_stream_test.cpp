#include "support/event_stream.hpp"

#include <gtest/gtest.h>

#include "random.hpp"
#include "support/error.hpp"

namespace hone {
namespace {

using Texts = std::vector<std::string>;

Texts lines_of(std::string_view stream, size_t cut) {
  Texts lines;
  LineReader reader(100, [&](std::string_view line) { lines.emplace_back(line); });
  reader.feed(stream.substr(0, cut));
  reader.feed(stream.substr(cut));
  reader.finish();
  return lines;
}

Texts events_of(std::string_view stream, size_t cut) {
  Texts events;
  EventReader reader(100, [&](auto name, auto data) { events.emplace_back(name).append("=").append(data); });
  reader.feed(stream.substr(0, cut));
  reader.feed(stream.substr(cut));
  return events;
}

TEST(EventStream, ReadsLinesAndEvents) {
  EXPECT_EQ(lines_of("a\r\n\nb", 2), (Texts{"a", "", "b"}));
  EXPECT_EQ(events_of(": ping\n\nevent: one\r\ndata: a\r\ndata:b\r\n\r\ndata:  c\n\ndata: unfinished\n", 0),
            (Texts{"one=a\nb", "= c"}));
}

TEST(EventStream, WhereAStreamIsCutChangesNothing) {
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    const std::string stream =
        random.text({"data: ", "\ndata:", "event: ", ":", "é", "\n", "\r\n", "\n\n"}, 12);
    for (size_t cut = 1; cut <= stream.size(); ++cut) {
      ASSERT_EQ(lines_of(stream, cut), lines_of(stream, 0)) << stream;
      ASSERT_EQ(events_of(stream, cut), events_of(stream, 0)) << stream;
    }
  }
}

TEST(EventStream, RefusesWhatIsOverTheLimit) {
  const std::string half = "data: " + std::string(60, 'a');
  EXPECT_THROW(lines_of(half + half, half.size()), Error);
  EXPECT_THROW(events_of(half + "\n" + half + "\n", 0), Error);
}

}  // namespace
}  // namespace hone
