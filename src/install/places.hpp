#pragma once

#include "install/lock.hpp"

namespace hone::install {

// Where a skill appears for some agents.
struct Place {
  Path path;
  bool is_link = false;  // To the copy in the shared folder.
};

// One copy in the shared folder and links to it; or only copies, if that was asked for or the agents all read
// one folder. Copies come first.
std::vector<Place> places_of(const Scope& scope, std::string_view skill, const Layout& layout);

// Whether `path` is a link to the skill's copy in the shared folder, be that there or not.
bool links_to_shared_copy(const Scope& scope, const Path& path);

// As recorded. For an entry of `skills`, which records none, it is read off the disk, and has no agents if
// the skill is not there.
Layout layout_of(const Scope& scope, std::string_view skill, const LockEntry& entry);

}  // namespace hone::install
