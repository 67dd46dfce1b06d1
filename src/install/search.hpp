#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "install/observer.hpp"

namespace hone::install {

struct SearchHit {
  std::string id;
  std::string name;
  std::string source;
  uint64_t installs = 0;
};

// Asks skills.sh, or SKILLS_API_URL. The most installed come first. A failure throws, and never passes for
// an empty answer.
std::vector<SearchHit> search_directory(std::string_view query, std::string_view owner,
                                        const Observer& observer);

}  // namespace hone::install
