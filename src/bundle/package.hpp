#pragma once

#include <vector>

#include "bundle/bundler.hpp"
#include "skill/skill.hpp"
#include "skill/skill_files.hpp"
#include "support/tree.hpp"

namespace hone {

// Which of a skill's files ship.
struct PackagePlan {
  std::vector<SkillFile> files;
  std::vector<std::string> folders;  // Where the skill's files are, for watching.
  std::vector<Diagnostic>
      diagnostics;  // What is left out though its author may expect it, and what stops a build.
};

PackagePlan plan_package(const Skill& skill);

// Reads the files, and puts the bundle, if there is one, in place of its sources.
Tree assemble_package(const Skill& skill, const PackagePlan& plan, const Bundle* bundle);

}  // namespace hone
