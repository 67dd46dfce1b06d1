#pragma once

#include <memory>
#include <string>

#include "skill/workspace.hpp"

namespace hone {

inline constexpr std::string_view skill_file_name = "SKILL.md";
inline constexpr std::string_view entry_source = "src/main.ts";
inline constexpr std::string_view action_file_name = "skill.ts";
inline constexpr std::string_view entry_bundle = "scripts/main.mjs";

// What lies around a skill. Neighbours share one.
struct Surroundings {
  std::shared_ptr<const Workspace> workspace;
  std::string skill_kits_settings;  // The nearest .skillkitrc.json, if any.
  std::string collection;           // The folder whose skills a host would load together.
  bool is_skills_folder =
      false;                // Whether `collection` is surely one, rather than just where a search began.
  std::string outer_skill;  // The folder of a skill that this one lies in, if any.
};

// Where a skill is, or where one seems to be meant. Paths are absolute, and strings because there may be very
// many.
struct SkillLocation {
  std::string folder;
  std::string file;       // Normally SKILL.md in `folder`, but it may be misnamed or absent.
  bool is_loose = false;  // A Markdown file with no folder of its own, as in skills/name.md.
  bool file_is_link = false;
  std::shared_ptr<const Surroundings> surroundings;
  // The file that calls defineSkill, if this is an action skill. A lone one is its own `file`, and is loose.
  std::string action_source;

  const Workspace* workspace() const { return surroundings->workspace.get(); }
};

}  // namespace hone
