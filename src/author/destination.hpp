#pragma once

#include <span>
#include <vector>

#include "skill/skill.hpp"
#include "support/replace.hpp"

namespace hone {

// A folder that gets NAME/, NAME.zip or both.
struct Destination {
  Path folder;
  Foreign foreign = Foreign::back_up;
};

// The skills that the operands mean, less the copies of them that an earlier build left in one of `outs`.
std::vector<SkillLocation> select_sources(std::span<const std::string> operands, std::span<const Path> outs);

// The folders given with --out, or else the skill's dist/.
std::vector<Destination> destinations_for(const Skill& skill, std::span<const Path> outs);

// Throws if writing would harm anything but an earlier copy of this skill. `name` is of a folder or a file.
void refuse_unless_free(const Destination& destination, const std::string& name, const Skill& skill);

}  // namespace hone
