#include <gtest/gtest.h>

#include "action/frames.hpp"
#include "action/http_request.hpp"
#include "action/http_response.hpp"
#include "random.hpp"
#include "support/error.hpp"

namespace hone::action {
namespace {

// Calls `take` with the bytes, in pieces of random sizes.
void in_pieces(Random& random, std::string_view bytes, const auto& take) {
  while (!bytes.empty()) {
    const std::string_view piece = bytes.substr(0, 1 + random.below(12));
    bytes.remove_prefix(piece.size());
    take(piece);
  }
}

TEST(Frames, ArriveWholeHoweverTheStreamIsCut) {
  Random random(1);
  std::string bytes;
  std::vector<std::string> sent;
  for (uint32_t id = 0; id < 500; ++id)
    append_frame(bytes, FrameKind::result, id,
                 {"", sent.emplace_back(random.text({"a", {"\0", 1}, "\xFF"}, 30))});

  FrameReader reader(100);
  std::vector<std::string> received;
  in_pieces(random, bytes, [&](std::string_view piece) {
    reader.add(piece);
    while (std::optional<Frame> frame = reader.next()) {
      EXPECT_EQ(frame->id, received.size());
      EXPECT_EQ(frame->fields.next(), "");
      received.emplace_back(frame->fields.next());
      EXPECT_THROW(frame->fields.next(), BadFrame);
    }
  });
  EXPECT_EQ(received, sent);
}

TEST(Frames, AreRefusedBeforeALargeOneHasArrived) {
  FrameReader reader(100);
  reader.add("\xFF\xFF\xFF\x7F");
  EXPECT_THROW(reader.next(), BadFrame);
}

TEST(ResponseReader, ReadsTheSameHoweverTheStreamIsCut) {
  Random random(2);
  for (int round = 0; round < 200; ++round) {
    ResponseReader reader(false, 100);
    bool is_whole = false;
    in_pieces(random,
              "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 201 Made\r\nTransfer-Encoding: chunked\r\n\r\n"
              "3\r\nabc\r\n2;x=y\r\nde\r\n0\r\nX-Trailer: 1\r\n\r\n",
              [&](std::string_view piece) { is_whole = reader.add(piece); });
    ASSERT_TRUE(is_whole && reader.keeps_connection());
    const InboundResponse response = reader.take();
    ASSERT_EQ(response.status, 201);
    ASSERT_EQ(response.body, "abcde");
  }
}

// A skill can change the code that checks these inside its worker.
TEST(ComposeRequest, RefusesPartsThatWouldBreakOut) {
  const RequestParts good{
      .method = "GET", .origin = "https://example.com", .target = "/", .headers = "a: b\n"};
  EXPECT_TRUE(compose_request(good).bytes.starts_with("GET / HTTP/1.1\r\nhost: example.com\r\na: b\r\n"));
  const std::pair<std::string_view RequestParts::*, std::string_view> changes[] = {
      {&RequestParts::method, "GET /other"},        {&RequestParts::method, "connect"},
      {&RequestParts::origin, "ftp://example.com"}, {&RequestParts::origin, "https://example.com\r\nx: y"},
      {&RequestParts::target, "/ HTTP/1.1\r\n"},    {&RequestParts::target, "http://other.example/"},
      {&RequestParts::headers, "a: b\r\r\n"},       {&RequestParts::headers, "host : other.example\n"},
      {&RequestParts::headers, " folded\n"}};
  for (const auto& [part, text] : changes) {
    RequestParts bad = good;
    bad.*part = text;
    EXPECT_THROW(compose_request(bad), Error) << text;
  }
}

}  // namespace
}  // namespace hone::action
