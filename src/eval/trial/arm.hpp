#pragma once

#include "eval/suite/suite.hpp"
#include "eval/trial/trial.hpp"

namespace hone::eval {

// A skill, read once, as each trial's workspace gets it.
struct PackedSkill {
  std::string name;
  std::string target;
  Tree files;
};

// The skills that one side of a comparison has.
struct Arm {
  std::string name;
  std::vector<PackedSkill> skills;
  std::string tested;  // The name of the skill under test, if the arm has it.
  std::string digest;
};

// Builds what needs building, and leaves out the suite's own files. Throws for a skill that cannot be used.
PackedSkill pack_skill(const SkillChoice& choice, const Suite& suite);
// `tested` is the index of the skill under test, if there is one.
Arm make_arm(std::string name, std::vector<PackedSkill> skills, size_t tested = 0);
// The suite's skills. With `other_root`, another version of the skill under test takes its place.
Arm arm_with_skills(const Suite& suite, std::string name = std::string(with_skill),
                    const Path& other_root = {});
Arm arm_without_skills();

}  // namespace hone::eval
