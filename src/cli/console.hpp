#pragma once

#include <string>
#include <string_view>

#include "support/error.hpp"
#include "support/json.hpp"

namespace hone::cli {

enum class Color : uint8_t { bold, dim, red, yellow, green, blue };

// One of the two output streams.
class Stream {
 public:
  explicit Stream(int descriptor) : descriptor_(descriptor) {}

  // "always", "never", or "auto": on a terminal, subject to NO_COLOR, FORCE_COLOR and TERM.
  void choose_color(std::string_view when);
  bool is_terminal() const;

  // Makes the text safe for a terminal, and colours it.
  std::string paint(Color color, std::string_view text) const;

  // Written as it is, so anything from a user's file must have been through paint() or printable().
  void write(std::string_view text);
  void line(std::string_view text);
  void flush();
  // Whether output was lost for any reason but a reader that has stopped reading.
  bool has_failed() const { return has_failed_; }

  // Whether it is a pipe that has been closed at its other end.
  bool has_no_reader() const;

 private:
  int descriptor_;
  bool use_color_ = false;
  bool has_failed_ = false;
  std::string buffer_;
};

// An error as --json shows it.
Json error_fields(const Error& error);

class Console {
 public:
  Stream out{1};
  Stream err{2};
  bool json = false;

  // "✔ text" or "✖ text", on stdout.
  void verdict(bool is_good, std::string_view text);
  // "note: text" and "warning: text", on stderr.
  void note(std::string_view text);
  void warn(std::string_view text);
  // On stderr, and under --json also as the document on stdout.
  void error(const Error& error);
  void error_text(const Error& error);
  // On one line.
  void document(const Json& value);
  void flush();
};

}  // namespace hone::cli
