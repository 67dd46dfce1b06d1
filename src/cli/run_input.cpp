#include "cli/run_input.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>

#include "support/deadline.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

constexpr size_t largest_prompt = 8'000'000;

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
  if (starts_like_utf16(text) || first_invalid_byte(text)) {
    throw Error(ErrorCode::invalid_input,
                formatted("stdin is {}", starts_like_utf16(text) ? "UTF-16" : "not UTF-8 text"),
                "send it as UTF-8");
  }
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (trim(text).empty())
    throw Error(ErrorCode::usage, "there is no prompt",
                "give one with -p or on stdin, or run this in a terminal");
  return text.substr(0, text.find_last_not_of("\r\n") + 1);
}

std::optional<std::string> ask_for_message(Console& console) {
  std::string text;
  while (trim(text).empty()) {
    console.err.write(console.err.paint(Color::bold, "> "));
    console.flush();
    if (!read_more(text)) {
      console.err.line("");
      return std::nullopt;
    }
    // Lines that are pasted together are one message.
    while (await_input(STDIN_FILENO, deadline_in(std::chrono::milliseconds(20))) && read_more(text)) {
    }
  }
  if (is_one_of(trim(text), {"/exit", "/quit", "/bye"})) return std::nullopt;
  return std::string(trim(text));
}

bool has_unread_input() {
  int waiting = 0;
  return isatty(STDIN_FILENO) == 0 && ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

}  // namespace hone::cli
