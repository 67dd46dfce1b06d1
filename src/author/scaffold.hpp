#pragma once

#include <span>
#include <string>
#include <vector>

#include "support/paths.hpp"

namespace hone {

struct Scaffold {
  Path folder;
  std::vector<std::string> written;  // Relative to `folder`.
  std::vector<std::string> kept;     // The user's own, where the template has one of the same name.
};

// The folder may hold hidden files, a README and a licence, as a new repository does. An empty name means its
// own.
Scaffold create_workspace(const Path& folder, const std::string& name);

std::span<const std::string_view> skill_templates();

// In the workspace around the working directory, or else in the working directory.
// With no description it gets a placeholder, which lint points out.
Scaffold create_skill(const std::string& name, std::string_view template_name,
                      const std::string& description);

}  // namespace hone
