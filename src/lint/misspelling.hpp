#pragma once

#include <optional>
#include <string_view>

#include "skill/skill.hpp"

namespace hone::lint {

// The known key that an unknown one is a slip for, unless the skill sets that key as well.
std::optional<std::string_view> key_meant_by(std::string_view key, const Skill& skill);

}  // namespace hone::lint
