#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/paths.hpp"

// Where agents look for skills. The facts are in data/agents.yaml.
namespace hone {

// The folder that many agents read, in a project or in the home folder.
inline constexpr std::string_view shared_skills_folder = ".agents/skills";
// Stands for all of those agents.
inline constexpr std::string_view universal_agent = "universal";

struct Agent {
  std::string id;
  std::string project_folder;  // Relative to the project.
  std::vector<std::string> homes;
  std::string folder_in_home;

  bool is_installed() const;
  // Where the user's skills for every project go, if it has such a place.
  std::optional<Path> global_folder() const;
};

// The universal agent comes first.
std::span<const Agent> agents();
const Agent* find_agent(std::string_view id);
// Throws a usage error that suggests the nearest.
const Agent& agent_named(std::string_view id);
// Throws a usage error if it has none.
Path global_folder_of(const Agent& agent);

}  // namespace hone
