#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hone {

// 64 hexadecimal digits.
std::string sha256(std::string_view bytes);
// Of the parts joined, without joining them.
std::string sha256_of_parts(std::span<const std::string_view> parts);

}  // namespace hone
