#pragma once

#include <set>
#include <string>
#include <vector>

#include "install/snapshot.hpp"

// Where in a source to look for skills. The order is that of the `skills` package, so that both tools choose
// the same one of two with one name.
namespace hone::install {

// Folders with a SKILL.md: just below `root`, in the usual collections, and where plugin manifests say.
std::vector<std::string> usual_skill_folders(Snapshot& snapshot, const std::string& root);

// Every folder with a SKILL.md, to a depth of five.
std::vector<std::string> all_skill_folders(Snapshot& snapshot, const std::string& root);

// The skills in the source's own skills-lock.json.
std::set<std::string> locked_names(Snapshot& snapshot);

}  // namespace hone::install
