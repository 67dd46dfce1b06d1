#pragma once

#include <chrono>

namespace hone {

class Stopwatch {
 public:
  // Since it was made.
  uint64_t milliseconds() const {
    return static_cast<uint64_t>((std::chrono::steady_clock::now() - start_) / std::chrono::milliseconds(1));
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace hone
