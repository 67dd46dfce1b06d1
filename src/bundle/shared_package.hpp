#pragma once

#include <optional>
#include <string>

#include "skill/workspace.hpp"

namespace hone {

struct SharedPackage {
  std::string name;
  Path entry;
};

// A workspace's shared code, which skills can import by name whether or not anything was installed.
std::optional<SharedPackage> shared_package_of(const Workspace& workspace);

}  // namespace hone
