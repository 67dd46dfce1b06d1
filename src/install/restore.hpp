#pragma once

#include "install/change.hpp"
#include "install/fetch.hpp"

// Bringing installed skills into line with the lock, or the lock into line with their sources.
namespace hone::install {

struct RestoreOptions {
  std::vector<std::string> agents;  // For entries of `skills`, which name none.
  bool frozen = false;
  bool force = false;
};

// Exactly what the lock says, or a failure. Only an entry of `skills`, which pins nothing, may change.
Plan plan_restore(const Installation& installation, Fetcher& fetcher, const RestoreOptions& options);

Plan plan_update(const Installation& installation, std::span<const std::string> names, Fetcher& fetcher,
                 bool force);

// The changes that an update would make to skills' files, whatever stands in their way. It has no steps.
Plan find_outdated(const Installation& installation, std::span<const std::string> names, Fetcher& fetcher);

}  // namespace hone::install
