#pragma once

#include <set>
#include <span>
#include <string>

#include "skill/location.hpp"
#include "support/watcher.hpp"

namespace hone {

using Folders = std::set<std::string, std::less<>>;

// The folders to watch for a change in these files and folders. Installed packages are left out.
Folders folders_of(std::span<const std::string> paths);
// A folder and those below it, less build output and installed packages.
void add_folder_tree(Folders& folders, const Path& root);
// The folders of a skill, of its workspace's settings, and of the shared code.
Folders folders_around(const SkillLocation& skill);

// A Watcher that takes no notice of editors' litter or of hone's own staging.
class SourceWatch {
 public:
  // True if any of them is new, in which case a change there may have been missed.
  bool watch(const Folders& folders);
  Changes wait();
  // What has changed already, without waiting.
  Changes pending();
  int descriptor() const { return watcher_.descriptor(); }

 private:
  Watcher watcher_;
};

}  // namespace hone
