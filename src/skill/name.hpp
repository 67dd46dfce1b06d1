#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hone {

inline constexpr size_t longest_name = 64;
inline constexpr size_t longest_description = 1024;

// Why the specification does not allow this name, as the end of a sentence that starts with the name.
std::optional<std::string> name_problem(std::string_view name);

// The nearest allowed name: "My Tool_2" gives "my-tool-2". Empty if nothing is left.
std::string slug_of(std::string_view text);

}  // namespace hone
