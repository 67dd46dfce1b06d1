#pragma once

#include <algorithm>
#include <chrono>

namespace hone {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::milliseconds time) {
  return std::chrono::steady_clock::now() + time;
}

inline Deadline no_deadline() {
  return deadline_in(std::chrono::years(1));
}

// Zero once it has passed.
inline std::chrono::milliseconds time_until(Deadline deadline) {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  return std::max(left, std::chrono::milliseconds(0));
}

inline bool has_passed(Deadline deadline) {
  return std::chrono::steady_clock::now() >= deadline;
}

// Throws Interrupted.
void sleep_until(Deadline deadline);

// Whether the descriptor has something to read, or has ended, before the deadline. Throws Interrupted.
bool await_input(int descriptor, Deadline deadline);

// The time left as poll() takes it, an hour at most.
int poll_time(Deadline deadline);

}  // namespace hone
