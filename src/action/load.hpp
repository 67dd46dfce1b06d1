#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "action/manifest.hpp"
#include "skill/location.hpp"
#include "support/error.hpp"

namespace hone::action {

// One version of an action skill. It never changes, and no longer needs its files.
struct LoadedSkill {
  std::string source;  // Its .ts file.
  Manifest manifest;
  std::string bytecode;
};

using SkillPointer = std::shared_ptr<const LoadedSkill>;

struct Load {
  SkillPointer skill;  // Null if it failed.
  std::optional<Error> error;
  std::vector<std::string> inputs;  // Files and folders whose change could change this result.
};

// One result for each location, all of which must have an `action_source`. An unchanged skill comes from the
// cache; any other is bundled, then compiled and asked for its manifest in a worker. It blocks, and may be
// called on any thread.
std::vector<Load> load_skills(std::span<const SkillLocation> locations);

// Throws where load_skills reports.
SkillPointer load_skill(const SkillLocation& location);

// The one action skill that a command's operand means: a path, or a name. Throws if there is none.
SkillPointer find_skill(const std::string& operand);

// The action skills among those that the operands mean, as in select_skills. Throws if there is none, or if
// one cannot be loaded.
std::vector<SkillPointer> find_skills(std::span<const std::string> operands);

// What the user can type for this skill in the working directory, quoted for a shell.
std::string operand_for(const LoadedSkill& skill);

}  // namespace hone::action
