#pragma once

#include <string>
#include <string_view>

namespace hone {

// 32 hexadecimal digits of XXH3. It notices changes; it is no defence against someone forging a match.
std::string quick_hash(std::string_view bytes);

}  // namespace hone
