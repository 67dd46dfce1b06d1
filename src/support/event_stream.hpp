#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace hone {

// Cuts a stream that arrives in pieces into lines, without their LF or CRLF.
class LineReader {
 public:
  using Listener = std::function<void(std::string_view line)>;

  // Feeding it a line of more than `longest` bytes throws an Error.
  LineReader(size_t longest, Listener listener) : longest_(longest), listener_(std::move(listener)) {}

  void feed(std::string_view bytes);
  // Gives out a last line that has no end.
  void finish();

 private:
  size_t longest_;
  Listener listener_;
  std::string pending_;
};

// Reads server-sent events. As the standard says, one that the stream does not finish is dropped.
class EventReader {
 public:
  using Listener = std::function<void(std::string_view name, std::string_view data)>;

  // Feeding it an event of more than `largest` bytes throws an Error.
  EventReader(size_t largest, Listener listener);
  EventReader(const EventReader&) = delete;
  EventReader& operator=(const EventReader&) = delete;

  void feed(std::string_view bytes) { lines_.feed(bytes); }

  // For taking up a stream that has ended: from where, and after how long.
  const std::string& last_id() const { return last_id_; }
  std::chrono::milliseconds retry() const { return std::chrono::milliseconds(retry_); }

 private:
  void read_line(std::string_view line);

  size_t largest_;
  Listener listener_;
  LineReader lines_;
  std::string name_;
  std::string data_;
  std::string id_;
  std::string last_id_;
  unsigned retry_ = 1000;
};

}  // namespace hone
