#pragma once

#include <optional>
#include <string>
#include <string_view>

// Small records under the cache folder. A missing, damaged or unwritable cache only ever causes a miss.
// A section's name ends in the version of its format.
namespace hone {

std::optional<std::string> cache_get(std::string_view section, std::string_view key);
void cache_put(std::string_view section, std::string_view key, std::string_view value);

}  // namespace hone
