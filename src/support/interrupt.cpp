#include "support/interrupt.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <tuple>

namespace hone {
namespace {

std::atomic<int> received = 0;
std::array<int, 2> wake_pipe = {-1, -1};

std::array<std::atomic<int>, 1024> child_groups;

void on_signal(int signal) {
  if (received.exchange(signal) == 0 && write(wake_pipe[1], "!", 1) == 1) return;
  for (const int group : child_groups) {
    if (group != 0) kill(-group, SIGKILL);
  }
  _exit(128 + signal);
}

void swap_child_group(int from, int to) {
  for (std::atomic<int>& slot : child_groups) {
    if (int expected = from; slot.compare_exchange_strong(expected, to)) return;
  }
}

}  // namespace

void note_child_group(int group) {
  swap_child_group(0, group);
}

void forget_child_group(int group) {
  swap_child_group(group, 0);
}

void catch_interrupts() {
  // If a standard stream was closed, the next file to be opened would take its place.
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) std::ignore = open("/dev/null", O_RDONLY);
  }
  if (pipe2(wake_pipe.data(), O_CLOEXEC) != 0) return;
  struct sigaction action{};
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void throw_if_interrupted() {
  if (const int signal = received; signal != 0) throw Interrupted{signal};
}

int interrupt_descriptor() {
  return wake_pipe[0];
}

}  // namespace hone
