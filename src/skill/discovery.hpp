#pragma once

#include <vector>

#include "skill/location.hpp"

namespace hone {

enum class Nested : uint8_t { skip, include };

// Every skill at or below a folder, in order of path, with those that are misnamed or cannot be read.
// A skill reached by several paths comes once. Build output, node_modules and the like are not searched.
std::vector<SkillLocation> discover_skills(const Path& folder, Nested nested);

// The skill that a Markdown file named by the user is meant to be.
SkillLocation locate_skill_file(const Path& file);

}  // namespace hone
