#include "cli/secret_input.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>

#include "action/credentials.hpp"
#include "support/deadline.hpp"
#include "support/format.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

class HiddenTyping {
 public:
  HiddenTyping() {
    tcgetattr(STDIN_FILENO, &original_);
    termios hidden = original_;
    hidden.c_lflag = (hidden.c_lflag & ~static_cast<tcflag_t>(ECHO)) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
  }
  HiddenTyping(const HiddenTyping&) = delete;
  HiddenTyping& operator=(const HiddenTyping&) = delete;
  // Further lines of a paste are dropped, rather than left for the shell to run.
  ~HiddenTyping() { tcsetattr(STDIN_FILENO, TCSAFLUSH, &original_); }

 private:
  termios original_{};
};

// Stops once it has more than a credential may hold.
std::string read_input(bool is_one_line) {
  std::string text;
  std::array<char, 4096> chunk{};
  while (text.size() <= action::largest_credential && !(is_one_line && text.ends_with('\n'))) {
    await_input(STDIN_FILENO, no_deadline());
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    if (count <= 0) break;
    text.append(chunk.data(), static_cast<size_t>(count));
  }
  return text;
}

}  // namespace

std::string read_credential(const action::CredentialField& field, Console& console) {
  if (isatty(STDIN_FILENO) == 0) {
    console.flush();
    return read_input(false);
  }
  std::optional<HiddenTyping> hidden;
  if (field.is_secret) hidden.emplace();
  const bool is_one_line = field.kind != "textarea";
  if (!field.help.empty()) console.err.line(printable(field.help));
  const std::string example = field.placeholder.empty() ? "" : formatted(" (like {})", field.placeholder);
  console.err.write(formatted("{}{}{}: ", console.err.paint(Color::bold, field.label),
                              console.err.paint(Color::dim, example),
                              is_one_line ? "" : ", ending with Ctrl-D"));
  console.flush();
  return read_input(is_one_line);
}

}  // namespace hone::cli
