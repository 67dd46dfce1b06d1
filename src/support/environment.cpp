#include "support/environment.hpp"

#include <charconv>
#include <cstdlib>

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

size_t number_variable(const char* name, size_t fallback) {
  const std::string_view text = variable(name);
  if (text.empty()) return fallback;
  uint32_t number = 0;
  if (std::from_chars(text.begin(), text.end(), number).ptr != text.end() || number == 0) {
    throw Error(ErrorCode::usage, formatted("{} is not a whole number from 1 to 4,294,967,295", name),
                "correct it, or unset it");
  }
  return number;
}

}  // namespace hone
