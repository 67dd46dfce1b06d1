#pragma once

#include <map>
#include <string>
#include <vector>

#include "install/fingerprints.hpp"

namespace hone::install {

// What hone lately wrote in each folder on this machine. The lock cannot say so after a pull has changed it,
// or after a run was killed before writing it. They are kept in the cache: losing them costs a needless
// --force, never a file.
class Receipts {
 public:
  explicit Receipts(const Path& lock_file);

  bool knows(const Path& place) const;
  bool has(const Path& folder, const Fingerprints& files) const;
  void add(const Path& folder, const Fingerprints& files);
  void forget(const Path& folder);
  void save() const;

 private:
  std::string key_;
  std::map<std::string, std::vector<std::string>> digests_;  // By the hash of a path; the newest is last.
};

}  // namespace hone::install
