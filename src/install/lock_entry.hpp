#pragma once

#include "install/lock.hpp"
#include "install/package.hpp"

// Between the entries of a lock, and sources and packages.
namespace hone::install {

// `before` gives the time of the first install, and the fields that hone does not know.
LockEntry entry_for(const Scope& scope, const Source& source, const Package& package, Layout layout,
                    const LockEntry* before);

// A lock may be a stranger's, so this checks as much as parse_source does.
Source source_of(const Scope& scope, const LockEntry& entry);

// Where the skill is in its source, if the entry says.
std::optional<std::string> folder_in_source(const LockEntry& entry);

// Whether the package is the one that the entry describes.
bool is_as_locked(const LockEntry& entry, const Package& package);
// The same for what is installed in a folder.
bool is_as_locked(const LockEntry& entry, const Path& folder, const Installed& installed);

// Without the token that `skills` may have left in it.
std::string shown_source(const LockEntry& entry);

}  // namespace hone::install
