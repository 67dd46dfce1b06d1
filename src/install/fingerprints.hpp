#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "support/paths.hpp"
#include "support/tree.hpp"

namespace hone::install {

// By path, the SHA-256 of each file, with "+x" after it if the file is executable.
using Fingerprints = std::map<std::string, std::string>;

Fingerprints fingerprints_of(const Tree& tree);
// One SHA-256 for them all.
std::string digest_of(const Fingerprints& files);

// What is in an installed folder now.
struct Installed {
  Tree tree;
  // Links, pipes and files too large to read, none of which hone writes.
  std::vector<std::string> others;

  Fingerprints fingerprints() const;
};

Installed read_installed(const Path& folder);

struct FileChange {
  enum class Kind : uint8_t { added, modified, deleted };

  std::string path;
  Kind kind;

  std::string_view kind_name() const;
};

// In order of path.
std::vector<FileChange> changes_between(const Fingerprints& before, const Fingerprints& after);

// The `computedHash` of the `skills` package: SHA-256 over each path and its bytes, in JavaScript's order for
// English, leaving out node_modules.
std::string computed_hash(std::vector<const TreeFile*> files);
std::string computed_hash(const Tree& tree);

}  // namespace hone::install
