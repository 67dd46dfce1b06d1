#pragma once

#include "install/installation.hpp"

namespace hone::install {

// A way in which the disk differs from the lock.
struct Drift {
  Path path;
  // "added", "modified" or "deleted" for a file. "missing", "replaced" or, if the lock has no hash for each
  // file, "different" for a skill's folder or link.
  std::string_view kind;
};

struct Verdict {
  std::string name;
  std::vector<Drift> drifts;
};

// Needs neither the sources nor the cache.
std::vector<Verdict> verify(const Installation& installation, std::span<const std::string> names);

}  // namespace hone::install
