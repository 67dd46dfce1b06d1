#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "install/fingerprints.hpp"
#include "install/scope.hpp"

// The two lock files of the `skills` package, which must stay usable by it. It drops unknown keys at the top
// of a project's lock, but keeps those in an entry until it installs that skill again. So all that hone adds
// is in each entry, under "hone", with a version of its own, and it goes just when it stops being true.
namespace hone::install {

struct Layout {
  std::vector<std::string> agents;  // Sorted.
  bool copy = false;                // Each gets a copy rather than a link.

  bool operator==(const Layout&) const = default;
};

// What hone adds to an entry.
struct Record {
  std::string revision;
  std::string folder;  // In a source that is not git, for which `skills` would misread a skillPath.
  Layout layout;
  Fingerprints files;

  bool operator==(const Record&) const = default;
};

// Keys that hone does not know, each with its value as JSON text.
using OtherFields = std::map<std::string, std::string>;

struct LockEntry {
  std::string source;
  std::string source_url;
  std::string ref;
  std::string source_type;
  std::string skill_path;
  std::string hash;  // computedHash, or in the global lock skillFolderHash.
  std::string source_base_url;
  std::string well_known_digest;
  std::string installed_at;
  std::string updated_at;
  OtherFields other_fields;
  std::optional<Record> record;  // None if `skills` wrote the entry.

  bool operator==(const LockEntry&) const = default;
};

struct Lock {
  std::map<std::string, LockEntry> skills;
  OtherFields other_fields;
};

// An absent file is an empty lock. One that does not parse, or is of another version, is an Error.
Lock read_lock(const Scope& scope);
void write_lock(const Scope& scope, const Lock& lock);

}  // namespace hone::install
