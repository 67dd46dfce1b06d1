#include "mcp/framing.hpp"

#include <charconv>

#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::mcp {
namespace {

std::optional<std::string_view> header_value(std::string_view line, std::string_view name) {
  if (!equal_ignoring_case(line.substr(0, name.size()), name)) return std::nullopt;
  return trim(line.substr(name.size()));
}

std::optional<size_t> content_length(std::string_view line) {
  const std::optional<std::string_view> digits = header_value(line, "Content-Length:");
  if (!digits) return std::nullopt;
  size_t length = 0;
  const auto [end, error] = std::from_chars(digits->begin(), digits->end(), length);
  return error == std::errc() && end == digits->end() ? std::optional(length) : std::nullopt;
}

}  // namespace

std::string framed(std::string_view message, Framing framing) {
  return framing == Framing::line ? formatted("{}\n", message)
                                  : formatted("Content-Length: {}\r\n\r\n{}", message.size(), message);
}

void FrameReader::append(std::string_view bytes) {
  buffer_.erase(0, std::exchange(start_, 0));
  buffer_ += bytes;
}

std::optional<Frame> FrameReader::next() {
  while (state_ != State::in_body && state_ != State::skipping_body) {
    const std::optional<std::string_view> line = take_line();
    if (!line) return std::nullopt;
    if (std::optional<Frame> frame = read_line(*line)) return frame;
  }
  return read_body();
}

std::optional<std::string_view> FrameReader::take_line() {
  const std::string_view text = unread();
  const size_t end = text.find('\n', searched_);
  if (std::min(end, text.size()) > most_bytes_) state_ = State::skipping_line;
  searched_ = 0;
  if (end != std::string_view::npos) {
    start_ += end + 1;
    return trim(text.substr(0, end));
  }
  (state_ == State::skipping_line ? start_ : searched_) += text.size();
  return std::nullopt;
}

std::optional<Frame> FrameReader::read_line(std::string_view line) {
  const State before = std::exchange(state_, State::between);
  if (before == State::skipping_line) return Frame{.is_oversized = true};
  if (const std::optional<size_t> length = content_length(line)) {
    length_ = *length;
    state_ = State::in_headers;
  } else if (header_value(line, "Content-Type:")) {
    state_ = before;
  } else if (!line.empty()) {
    return Frame{.message = std::string(line)};
  } else if (before == State::in_headers) {
    state_ = length_ > most_bytes_ ? State::skipping_body : State::in_body;
  }
  return std::nullopt;
}

std::optional<Frame> FrameReader::read_body() {
  const bool is_skipping = state_ == State::skipping_body;
  const std::string_view body = unread().substr(0, length_);
  if (!is_skipping && body.size() < length_) return std::nullopt;
  start_ += body.size();
  length_ -= body.size();
  if (length_ > 0) return std::nullopt;
  state_ = State::between;
  return Frame{.message = std::string(is_skipping ? "" : body),
               .framing = Framing::content_length,
               .is_oversized = is_skipping};
}

}  // namespace hone::mcp
