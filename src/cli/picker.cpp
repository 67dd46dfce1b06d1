#include "cli/picker.hpp"

#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

constexpr char escape = '\x1B';
constexpr char control_a = 1;
constexpr char control_d = 4;
constexpr std::string_view up = "\x1B[A";
constexpr std::string_view down = "\x1B[B";

winsize terminal_size() {
  winsize size{};
  ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
  return size.ws_col > 0 && size.ws_row > 0 ? size : winsize{.ws_row = 24, .ws_col = 80};
}

// While it lives, keys arrive one by one and are not echoed.
class Keyboard {
 public:
  Keyboard() {
    tcgetattr(STDIN_FILENO, &original_);
    termios raw = original_;
    raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    raw.c_cc[VMIN] = 1;
    // What was typed before the question must not answer it.
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &raw);
  }
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard() { tcsetattr(STDIN_FILENO, TCSANOW, &original_); }

  // One byte, or the sequence of a special key.
  static std::string next_key() {
    constexpr int sequence_milliseconds = 50;
    std::string key = next_byte(-1);
    if (key.empty() || key[0] == control_d) throw Interrupted{SIGINT};
    if (key[0] != escape) return key;
    if (next_byte(sequence_milliseconds).empty()) throw Interrupted{SIGINT};
    key += '[';
    for (std::string byte = "0"; !byte.empty() && byte[0] < '@'; key += byte)
      byte = next_byte(sequence_milliseconds);
    return key;
  }

 private:
  static std::string next_byte(int milliseconds) {
    std::array<pollfd, 2> sources = {
        {{.fd = STDIN_FILENO, .events = POLLIN}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
    while (poll(sources.data(), sources.size(), milliseconds) < 0) throw_if_interrupted();
    throw_if_interrupted();
    char byte = 0;
    return sources[0].revents != 0 && read(STDIN_FILENO, &byte, 1) == 1 ? std::string(1, byte) : "";
  }

  termios original_{};
};

class Picker {
 public:
  Picker(Stream& screen, std::string_view question, std::vector<Choice> choices)
      : screen_(screen), question_(question), choices_(std::move(choices)) {
    narrow();
  }

  std::vector<std::string> run() {
    const Keyboard keyboard;
    for (std::string key; (key != "\n" && key != "\r") || chosen().empty();) {
      draw();
      key = Keyboard::next_key();
      press(key);
    }
    erase();
    screen_.flush();
    return chosen();
  }

 private:
  void press(const std::string& key) {
    if (key == "\x7F" || key == "\b") {
      if (!filter_.empty()) filter_.pop_back();
      narrow();
    } else if (key.size() == 1 && key[0] > ' ') {
      filter_ += to_lower(key[0]);
      narrow();
    } else if (!shown_.empty()) {
      press_in_list(key);
    }
  }

  void press_in_list(const std::string& key) {
    if (key == up) cursor_ = (cursor_ + shown_.size() - 1) % shown_.size();
    if (key == down) cursor_ = (cursor_ + 1) % shown_.size();
    const bool takes_current = (key == "\n" || key == "\r") && chosen().empty();
    if (key == " " || takes_current) shown_[cursor_]->is_chosen = !shown_[cursor_]->is_chosen;
    if (key[0] != control_a) return;
    const bool were_all = std::ranges::all_of(shown_, &Choice::is_chosen);
    for (Choice* choice : shown_) choice->is_chosen = !were_all;
  }

  void narrow() {
    shown_.clear();
    cursor_ = 0;
    for (Choice& choice : choices_) {
      if (contains(lower_case(choice.label), filter_)) shown_.push_back(&choice);
    }
  }

  std::vector<std::string> chosen() const {
    std::vector<std::string> labels;
    for (const Choice& choice : choices_) {
      if (choice.is_chosen) labels.push_back(choice.label);
    }
    return labels;
  }

  void draw() {
    erase();
    const size_t room = std::clamp<size_t>(terminal_size().ws_row, 4, 18) - 3;
    const size_t first = cursor_ / room * room;
    const size_t last = std::min(first + room, shown_.size());
    screen_.line(screen_.paint(Color::bold, fitted(formatted("{} {}", question_, filter_))));
    for (size_t index = first; index < last; ++index) {
      const Choice& choice = *shown_[index];
      const std::string row = fitted(formatted("{} [{}] {}  {}", index == cursor_ ? '>' : ' ',
                                               choice.is_chosen ? 'x' : ' ', choice.label, choice.detail));
      screen_.line(index == cursor_ ? screen_.paint(Color::blue, row) : row);
    }
    screen_.line(screen_.paint(
        Color::dim, fitted(formatted("{} of {}. Space chooses, Ctrl-A all, typing narrows, Enter goes on.",
                                     chosen().size(), choices_.size()))));
    lines_drawn_ = last - first + 2;
    screen_.flush();
  }

  void erase() {
    if (lines_drawn_ > 0) screen_.write(formatted("\x1B[{}A\x1B[J", lines_drawn_));
  }

  Stream& screen_;
  std::string_view question_;
  std::vector<Choice> choices_;
  std::vector<Choice*> shown_;
  std::string filter_;
  size_t cursor_ = 0;
  size_t lines_drawn_ = 0;
};

}  // namespace

bool can_ask(const Console& console) {
  return !console.json && isatty(STDIN_FILENO) != 0 && console.err.is_terminal() &&
         variable("TERM") != "dumb";
}

std::vector<std::string> pick(Console& console, std::string_view question, std::vector<Choice> choices) {
  console.flush();
  return Picker(console.err, question, std::move(choices)).run();
}

bool confirm(Console& console, std::string_view question) {
  const Keyboard keyboard;
  console.err.write(console.err.paint(Color::bold, question) + " [y/N] ");
  console.flush();
  const bool is_yes = lower_case(Keyboard::next_key()) == "y";
  console.err.line(is_yes ? "yes" : "no");
  return is_yes;
}

std::string fitted(std::string_view text) {
  std::string line = printable(text);
  const size_t room = terminal_size().ws_col - 1U;
  size_t width = 0;
  for (size_t offset = 0; offset < line.size();) {
    const size_t begin = offset;
    next_character(line, offset);
    width += display_width(std::string_view(line).substr(begin, offset - begin));
    if (width > room) return line.substr(0, begin);
  }
  return line;
}

}  // namespace hone::cli
