#pragma once

#include <chrono>

#include "install/fetch.hpp"
#include "skill/location.hpp"

namespace hone::install {

struct RunRequest {
  std::string source;  // A path, an installed name, or anything that parse_source reads.
  std::string file;
  std::vector<std::string> skills;  // None means all.
  bool is_full_depth = false;
  bool must_be_fresh = false;
};

// What `hone run` was pointed at: skills, or else the text of a plain prompt file.
struct Runnable {
  std::vector<SkillLocation> skills;
  std::string prompt;
  std::optional<std::chrono::seconds> age;  // If an earlier fetch was used without asking the source.
};

// What was fetched within the last hour is used as it is, so that a second run starts at once.
Runnable find_runnable(const RunRequest& request, Fetcher& fetcher);

}  // namespace hone::install
