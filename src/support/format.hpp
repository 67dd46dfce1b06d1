#pragma once

#include <format>
#include <string>
#include <string_view>

namespace hone {

std::string format_arguments(std::string_view pattern, std::format_args arguments);

// std::format, with its machinery compiled once instead of in every file that uses it.
template <class... Arguments>
std::string formatted(std::format_string<const Arguments&...> pattern, const Arguments&... arguments) {
  return format_arguments(pattern.get(), std::make_format_args(arguments...));
}

// "1 skill", "1,200 skills".
std::string counted(size_t count, std::string_view noun);
std::string with_separators(size_t number);
// "812 B", "14.2 kB", "3.1 MB".
std::string size_text(size_t bytes);

}  // namespace hone
