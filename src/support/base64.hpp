#pragma once

#include <optional>
#include <string>
#include <string_view>

// The standard alphabet of RFC 4648.
namespace hone {

std::string base64_encode(std::string_view bytes);
// The padding may be left out. Nothing if there is any other character.
std::optional<std::string> base64_decode(std::string_view text);

}  // namespace hone
