#pragma once

#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

namespace hone {

// Seeded, so that a property test fails the same way every time.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  size_t below(size_t limit) { return engine_() % limit; }

  // Up to `most` pieces, each one of `pieces`.
  std::string text(std::initializer_list<std::string_view> pieces, size_t most) {
    std::string joined;
    for (size_t count = below(most + 1); count > 0; --count) joined += pieces.begin()[below(pieces.size())];
    return joined;
  }

 private:
  std::mt19937 engine_;
};

}  // namespace hone
