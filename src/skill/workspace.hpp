#pragma once

#include <memory>
#include <string>
#include <vector>

#include "support/settings_file.hpp"

namespace hone {

inline constexpr std::string_view settings_name = "hone.yaml";
inline constexpr std::string_view skill_kits_settings_name = ".skillkitrc.json";

// A folder with a hone.yaml, or one laid out by skill-kits.
struct Workspace {
  Path root;
  Path skills_folder;
  Path shared_folder;
  bool is_skill_kits = false;
  std::vector<std::string> excluded;  // Patterns for files that builds leave out.
  SettingsFile settings;              // The `lint` section is lint's to read.
};

// Null if `folder` is not the root of one.
std::shared_ptr<const Workspace> open_workspace(const Path& folder);
// The nearest at or above `folder`, or null.
std::shared_ptr<const Workspace> find_workspace(const Path& folder);

}  // namespace hone
