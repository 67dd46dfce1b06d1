#include "support/deadline.hpp"

#include <poll.h>

#include <array>

#include "support/interrupt.hpp"

namespace hone {

int poll_time(Deadline deadline) {
  return static_cast<int>(
      std::min<std::chrono::milliseconds>(time_until(deadline), std::chrono::hours(1)).count());
}

bool await_input(int descriptor, Deadline deadline) {
  std::array<pollfd, 2> sources = {
      {{.fd = descriptor, .events = POLLIN}, {.fd = interrupt_descriptor(), .events = POLLIN}}};
  do {
    const int ready = poll(sources.data(), sources.size(), poll_time(deadline));
    throw_if_interrupted();
    if (ready > 0) return true;
  } while (!has_passed(deadline));
  return false;
}

void sleep_until(Deadline deadline) {
  await_input(-1, deadline);
}

}  // namespace hone
