#include "support/abridged.hpp"

#include "support/unicode.hpp"

namespace hone {

Abridged abridged(std::string_view text, size_t most_bytes) {
  if (text.size() <= most_bytes) return {.head = text};
  const size_t reach = most_bytes / 50;
  const auto cut_near = [&](size_t offset) {
    if (const size_t end = text.substr(offset, reach).find('\n'); end != std::string_view::npos)
      return offset + end + 1;
    for (int step = 0; step < 3 && is_continuation_byte(text[offset]); ++step) --offset;
    return offset;
  };
  const size_t head = cut_near(most_bytes / 3 * 2);
  const size_t tail = cut_near(text.size() - most_bytes / 4);
  return {.head = text.substr(0, head), .omitted = tail - head, .tail = text.substr(tail)};
}

}  // namespace hone
