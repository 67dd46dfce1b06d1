#include "mcp/framing.hpp"

#include <gtest/gtest.h>

#include "random.hpp"

namespace hone::mcp {
namespace {

TEST(Framing, FindsEachMessageHoweverTheStreamIsCut) {
  constexpr size_t limit = 40;
  Random random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<Frame> sent;
    std::string stream;
    for (int count = 0; count < 5; ++count) {
      const Framing framing = random.below(2) == 0 ? Framing::line : Framing::content_length;
      const std::string message =
          "{" + random.text({"abcdefgh", " ", framing == Framing::line ? "x" : "\n"}, 20) + "}";
      stream += framed(message, framing) + random.text({"\n", "\r\n"}, 1);
      const bool is_oversized = message.size() > limit;
      sent.push_back(
          {.message = is_oversized ? "" : message, .framing = framing, .is_oversized = is_oversized});
    }
    FrameReader reader(limit);
    size_t found = 0;
    for (size_t offset = 0, size = 0; offset < stream.size(); offset += size) {
      size = 1 + random.below(60);
      reader.append(stream.substr(offset, size));
      for (std::optional<Frame> frame; (frame = reader.next()); ++found) {
        ASSERT_EQ(frame->message, sent.at(found).message) << stream;
        ASSERT_EQ(frame->framing, sent.at(found).framing) << stream;
        ASSERT_EQ(frame->is_oversized, sent.at(found).is_oversized) << stream;
      }
    }
    ASSERT_EQ(found, sent.size()) << stream;
  }
}

TEST(Framing, TakesHeadersInAnyCaseAndOrder) {
  FrameReader reader;
  reader.append("content-type: x\r\nCONTENT-LENGTH:2\r\n\r\n{}Content-Length: 2\nContent-Type: x\n\n[]");
  EXPECT_EQ(reader.next()->message, "{}");
  EXPECT_EQ(reader.next()->message, "[]");
  EXPECT_FALSE(reader.next());
}

}  // namespace
}  // namespace hone::mcp
