#pragma once

#include "agent/engine.hpp"
#include "skill/skill_files.hpp"

namespace hone::agent {

// A skill as an agent is to get it: built, if it is TypeScript.
struct ReadySkill {
  std::string name;
  Path folder;         // A real path. It is in the cache for a skill that was built.
  std::string source;  // Its SKILL.md.
  std::vector<SkillFile> files;

  // The files that belong to it.
  Tree read_members() const;
  PlacedSkill placed_at(std::string place) const;
};

// Throws for a skill that cannot be read, has no description or does not build.
ReadySkill make_ready(const SkillLocation& location);

}  // namespace hone::agent
