#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "mcp/protocol.hpp"

namespace hone::mcp {

// The specification has one message to a line. Some programs use the headers of the Language Server Protocol.
enum class Framing : uint8_t { line, content_length };

struct Frame {
  std::string message;
  Framing framing = Framing::line;
  bool is_oversized = false;  // Its message was then thrown away.
};

std::string framed(std::string_view message, Framing framing);

// Cuts a stream of bytes into messages, and never holds much more than one.
class FrameReader {
 public:
  explicit FrameReader(size_t most_bytes = most_message_bytes) : most_bytes_(most_bytes) {}

  void append(std::string_view bytes);
  std::optional<Frame> next();

 private:
  enum class State : uint8_t { between, in_headers, in_body, skipping_body, skipping_line };

  std::string_view unread() const { return std::string_view(buffer_).substr(start_); }
  std::optional<std::string_view> take_line();
  std::optional<Frame> read_line(std::string_view line);
  std::optional<Frame> read_body();

  size_t most_bytes_;
  std::string buffer_;
  size_t start_ = 0;
  size_t searched_ = 0;  // So many unread bytes are known to hold no line break.
  size_t length_ = 0;    // What is left of a body.
  State state_ = State::between;
};

}  // namespace hone::mcp
