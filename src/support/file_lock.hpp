#pragma once

#include <cstdint>
#include <functional>

#include "support/descriptor.hpp"
#include "support/paths.hpp"

namespace hone {

// An advisory lock on a folder that exists. It leaves no file behind, and ends with the process.
class FolderLock {
 public:
  enum class Kind : uint8_t { shared, exclusive };

  // Calls `waiting` once if another process has it. Throws Interrupted.
  FolderLock(const Path& folder, Kind kind, const std::function<void()>& waiting = {});

 private:
  Descriptor folder_;
};

}  // namespace hone
