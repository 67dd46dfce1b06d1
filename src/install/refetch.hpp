#pragma once

#include "install/installation.hpp"
#include "install/package.hpp"

namespace hone::install {

struct Refetched {
  std::string name;  // In the lock.
  Source source;
  Package package;
};

enum class Version : uint8_t { locked, newest };

// Reads skills of the lock from their sources, each source once. What goes wrong with a source or a skill is
// added to `failures`, and the rest go on.
std::vector<Refetched> refetch(const Installation& installation, std::span<const std::string> names,
                               Version version, Fetcher& fetcher, std::vector<Error>& failures);

}  // namespace hone::install
