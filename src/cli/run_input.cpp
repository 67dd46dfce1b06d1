#include "cli/run_input.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>

#include "support/deadline.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

constexpr size_t largest_prompt = 8'000'000;
// Linux drops the rest of a line without a sign.
constexpr size_t longest_typed_line = 4095;

// A terminal gives a line at a time. False at the end.
bool read_more(std::string& text) {
  std::array<char, 65536> chunk;
  await_input(STDIN_FILENO, no_deadline());
  const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
  if (count > 0) text.append(chunk.data(), static_cast<size_t>(count));
  if (text.size() > largest_prompt)
    throw Error(ErrorCode::invalid_input,
                formatted("the prompt is over the limit of {}", size_text(largest_prompt)));
  return count > 0;
}

}  // namespace

std::string read_piped_prompt() {
  std::string text;
  while (read_more(text)) {
  }
  return checked_prompt(text.substr(0, text.find_last_not_of("\r\n") + 1), "stdin");
}

std::string checked_prompt(std::string text, std::string_view origin) {
  if (starts_like_utf16(text) || first_invalid_byte(text)) {
    throw Error(ErrorCode::invalid_input,
                formatted("{} is {}", origin, starts_like_utf16(text) ? "UTF-16" : "not UTF-8 text"),
                "send it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (trim(text).empty())
    throw Error(ErrorCode::usage, "there is no prompt",
                "give one with -p or on stdin, or run this in a terminal");
  return text;
}

std::optional<std::string> Keyboard::ask_for_message() {
  while (!has_ended_) {
    console_.err.write(console_.err.paint(Color::bold, "> "));
    console_.flush();
    const std::string text = read_typed();
    if (is_one_of(trim(text), {"/exit", "/quit", "/bye"})) break;
    if (std::ranges::any_of(split(text, "\n"), [](auto line) { return line.size() >= longest_typed_line; })) {
      console_.error_text(Error(ErrorCode::limit,
                                formatted("nothing was sent, since a terminal cuts a line at {} bytes",
                                          with_separators(longest_typed_line)),
                                "break it into lines, or give it with -p or on stdin"));
    } else if (!trim(text).empty()) {
      return std::string(trim(text));
    }
  }
  return std::nullopt;
}

// Lines that are pasted together are one message.
std::string Keyboard::read_typed() {
  std::string text;
  do {
    has_ended_ = !read_more(text);
  } while (!has_ended_ && await_input(STDIN_FILENO, deadline_in(std::chrono::milliseconds(20))));
  if (!text.ends_with('\n')) console_.err.line("");
  return text;
}

bool has_unread_input() {
  int waiting = 0;
  return isatty(STDIN_FILENO) == 0 && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

}  // namespace hone::cli
