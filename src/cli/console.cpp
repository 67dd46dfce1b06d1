#include "cli/console.hpp"

#include <poll.h>

#include <cerrno>
#include <nlohmann/json.hpp>

#include "cli/diagnostic_text.hpp"
#include "support/descriptor.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {

void Stream::choose_color(std::string_view when) {
  const bool is_forced = !is_one_of(variable("FORCE_COLOR"), {"", "0"});
  const bool is_suited =
      variable("NO_COLOR").empty() && (is_forced || (is_terminal() && variable("TERM") != "dumb"));
  use_color_ = when == "always" || (when == "auto" && is_suited);
}

bool Stream::is_terminal() const {
  return isatty(descriptor_) != 0;
}

bool Stream::has_no_reader() const {
  pollfd state{.fd = descriptor_};
  return poll(&state, 1, 0) > 0;
}

std::string Stream::paint(Color color, std::string_view text) const {
  constexpr std::string_view codes[] = {"1", "2", "1;31", "1;33", "1;32", "1;34"};
  return use_color_ ? formatted("\x1B[{}m{}\x1B[0m", codes[static_cast<size_t>(color)], printable(text))
                    : printable(text);
}

void Stream::write(std::string_view text) {
  constexpr size_t buffer_size = 65536;
  buffer_ += text;
  if (buffer_.size() >= buffer_size) flush();
}

void Stream::line(std::string_view text) {
  write(text);
  write("\n");
}

void Stream::flush() {
  if (!write_all(descriptor_, buffer_) && errno != EPIPE) has_failed_ = true;
  buffer_.clear();
}

void Console::verdict(bool is_good, std::string_view text) {
  err.flush();
  out.line(formatted("{} {}", is_good ? out.paint(Color::green, "✔") : out.paint(Color::red, "✖"),
                     printable(text)));
}

void Console::note(std::string_view text) {
  out.flush();
  err.line(formatted("{} {}", err.paint(Color::blue, "note:"), printable(text)));
}

void Console::warn(std::string_view text) {
  out.flush();
  err.line(formatted("{} {}", err.paint(Color::yellow, "warning:"), printable(text)));
}

void Console::error_text(const Error& error) {
  out.flush();
  if (const auto& diagnostic = error.diagnostic()) return write_diagnostic(err, *diagnostic);
  err.line(formatted("{} {}", err.paint(Color::red, "error:"), printable(error.what())));
  if (!error.hint().empty())
    err.line(formatted("{} {}", err.paint(Color::bold, "hint:"), printable(error.hint())));
}

Json error_fields(const Error& error) {
  return {{"ok", false},
          {"code", error_code_name(error.code())},
          {"error", error.what()},
          {"hint", error.hint()}};
}

void Console::error(const Error& error) {
  error_text(error);
  if (json) document(error_fields(error));
}

void Console::document(const Json& value) {
  out.line(json_text(value));
}

void Console::flush() {
  err.flush();
  out.flush();
}

}  // namespace hone::cli
