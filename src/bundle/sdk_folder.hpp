#pragma once

#include <optional>

#include "support/files.hpp"

namespace hone {

// The embedded SDK, as files for esbuild to read. Serving it from memory would cost a round trip for every
// import.
class SdkFolder {
 public:
  // In the cache, where it is checked and mended on each call, or else in a temporary folder.
  Path prepare();

 private:
  std::optional<TemporaryFolder> fallback_;
};

}  // namespace hone
