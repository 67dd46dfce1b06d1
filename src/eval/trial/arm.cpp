#include "eval/trial/arm.hpp"

#include <set>

#include "agent/ready_skill.hpp"
#include "eval/grade/patterns.hpp"
#include "eval/trial/fingerprint.hpp"
#include "skill/discovery.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {

PackedSkill pack_skill(const SkillChoice& choice, const Suite& suite) {
  agent::ReadySkill skill = agent::make_ready(locate_skill_file(choice.folder / skill_file_name));
  // By their paths in the skill, which are the same in a build and in another version.
  std::set<std::string> answers;
  for (const Path& file : suite.own_files) answers.insert(file.lexically_relative(suite.root));
  const Globs included(choice.include);
  const Globs excluded(choice.exclude);
  std::erase_if(skill.files, [&](const SkillFile& file) {
    const bool is_answer = file.path.starts_with("evals/") || answers.contains(file.path) ||
                           answers.contains(Path(file.source).lexically_relative(suite.root));
    return is_answer || excluded.matches(file.path) || !(included.empty() || included.matches(file.path));
  });
  PackedSkill packed{.name = skill.name, .target = choice.target, .files = skill.read_members()};
  if (packed.files.empty())
    throw Error(ErrorCode::invalid_input,
                formatted("`include` and `exclude` leave no file of {}", display(choice.folder)));
  return packed;
}

Arm make_arm(std::string name, std::vector<PackedSkill> skills, size_t tested) {
  Arm arm{.name = std::move(name), .skills = std::move(skills)};
  if (tested < arm.skills.size()) arm.tested = arm.skills[tested].name;
  arm.digest = arm.skills.empty() ? "none" : skills_digest(arm.skills);
  return arm;
}

Arm arm_with_skills(const Suite& suite, std::string name, const Path& other_root) {
  const size_t tested =
      suite.skills.empty() ? 0 : static_cast<size_t>(&tested_skill(suite) - suite.skills.data());
  std::vector<PackedSkill> skills;
  for (SkillChoice choice : suite.skills) {
    if (skills.size() == tested && !other_root.empty()) choice.folder = other_root;
    skills.push_back(pack_skill(choice, suite));
  }
  return make_arm(std::move(name), std::move(skills), tested);
}

Arm arm_without_skills() {
  return make_arm(std::string(without_skill), {});
}

}  // namespace hone::eval
