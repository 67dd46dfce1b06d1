#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <vector>

#include "support/descriptor.hpp"
#include "support/paths.hpp"

namespace hone {

struct Changes {
  std::vector<Path> paths;
  bool overflowed = false;  // Some were lost, so anything may have changed.
};

// Watches folders rather than files, so that a file saved by renaming another over it stays watched.
class Watcher {
 public:
  Watcher();

  // Not recursive. True if the folder exists and was not being watched.
  bool watch(const Path& folder);

  // Waits for a change, then until changes pause. Throws Interrupted.
  Changes wait(std::optional<std::chrono::milliseconds> timeout = std::nullopt);

  // Readable when there may be a change, for a caller that waits for other things too.
  int descriptor() const { return descriptor_.get(); }

 private:
  // How many milliseconds to wait for more, or nothing if none came.
  std::optional<int> read_changes(Changes& changes, int milliseconds);

  Descriptor descriptor_;
  std::map<int, Path> folders_;
};

}  // namespace hone
