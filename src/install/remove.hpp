#pragma once

#include "install/change.hpp"

namespace hone::install {

struct RemoveOptions {
  std::vector<std::string> agents;  // None means all. Others that read the same folder lose the skill too.
  bool force = false;
};

// The words are as for Installation::select, or names of folders that are in no lock. Throws if any one
// cannot be removed.
Plan plan_removal(const Installation& installation, std::span<const std::string> words,
                  const RemoveOptions& options);

}  // namespace hone::install
