#pragma once

#include <string_view>

namespace hone {

struct Abridged {
  std::string_view head;
  size_t omitted = 0;  // In bytes. If none are, the head is the whole text.
  std::string_view tail;
};

// The two ends of a text, together about `most_bytes`. It is cut between lines if that is near, and else
// between characters.
Abridged abridged(std::string_view text, size_t most_bytes);

}  // namespace hone
