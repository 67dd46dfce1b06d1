#pragma once

#include <string>
#include <vector>

namespace hone {

struct TreeFile {
  std::string path;  // Relative, with "/" between its parts.
  std::string content;
  bool executable = false;
};

// The files of a folder, in memory and sorted by path.
using Tree = std::vector<TreeFile>;

}  // namespace hone
