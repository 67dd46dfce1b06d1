#pragma once

#include <cstdint>

namespace hone::model {

// In tokens.
struct Usage {
  uint64_t input = 0;   // Cached ones included.
  uint64_t cached = 0;  // Read from the provider's cache.
  uint64_t output = 0;  // Reasoning included.

  uint64_t total() const { return input + output; }

  Usage& operator+=(const Usage& more) {
    input += more.input;
    cached += more.cached;
    output += more.output;
    return *this;
  }
};

}  // namespace hone::model
