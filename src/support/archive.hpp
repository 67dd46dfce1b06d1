#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/tree.hpp"

namespace hone {

struct ArchiveMember {
  TreeFile file;
  bool is_link = false;  // The content is then its target.
};

using Archive = std::vector<ArchiveMember>;

struct ArchiveLimits {
  size_t files = 0;
  size_t bytes = 0;  // Once unpacked.
};

// Whether a path is relative, has no "." or ".." in it, and so stays below the folder it is joined to.
bool is_contained_path(std::string_view path);

bool looks_like_archive(std::string_view bytes);

// Unpacks a zip, tar or gzipped tar into memory. It throws an Error that says `name` for a path that is not
// contained, for a device or pipe, and as soon as a limit is passed.
Archive read_archive(std::string_view bytes, std::string_view name, ArchiveLimits limits);

// A tar of the files, for another machine to unpack.
std::string tar_tree(const Tree& tree);

}  // namespace hone
