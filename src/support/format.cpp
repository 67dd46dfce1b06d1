#include "support/format.hpp"

namespace hone {

std::string format_arguments(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string counted(size_t count, std::string_view noun) {
  return formatted("{} {}{}", with_separators(count), noun, count == 1 ? "" : "s");
}

std::string with_separators(size_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string size_text(size_t bytes) {
  const auto size = static_cast<double>(bytes);
  if (size < 1e3) return formatted("{} B", bytes);
  if (size < 1e6) return formatted("{:.1f} kB", size / 1e3);
  return formatted("{:.1f} MB", size / 1e6);
}

}  // namespace hone
