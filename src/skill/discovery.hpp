#pragma once

#include <vector>

#include "skill/location.hpp"

namespace hone {

enum class Search : uint8_t {
  outermost,
  actions,    // As `outermost`, with the action skills that have no SKILL.md.
  nested,     // Skills inside other skills too.
  untrusted,  // As `outermost`, reading no settings, by which a skill could point the search away from
              // itself.
};

// Every skill at or below a folder, in order of path, with those that are misnamed or cannot be read.
// A skill reached by several paths comes once. Build output, node_modules and the like are not searched.
std::vector<SkillLocation> discover_skills(const Path& folder, Search kind);

// The nearest skill that a file or folder lies in.
std::optional<SkillLocation> skill_around(const Path& path);

// Whether it is TypeScript, no test, and calls defineSkill. Runs nothing.
bool defines_actions(const std::string& file);

// The skill that a Markdown or TypeScript file named by the user is meant to be.
SkillLocation locate_skill_file(const Path& file);

}  // namespace hone
