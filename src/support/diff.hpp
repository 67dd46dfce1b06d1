#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace hone {

// What apply_edits would do, as a patch that `git apply` takes.
std::string unified_diff(std::string_view path, std::string_view text, std::span<const Edit> edits);

}  // namespace hone
