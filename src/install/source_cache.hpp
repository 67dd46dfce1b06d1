#pragma once

#include <optional>

#include "install/cache_index.hpp"
#include "install/observer.hpp"
#include "support/file_lock.hpp"
#include "support/files.hpp"

namespace hone::install {

// The folder of all that was fetched: the index, and a bare repository for each git address.
class SourceCache {
 public:
  // With `is_read_only`, or if the cache cannot be written, what is fetched goes to a temporary folder that
  // starts out with what the cache has.
  explicit SourceCache(bool is_read_only);

  CacheIndex& index() { return index_; }
  // A folder that exists, for the repository of that address.
  Path repository_folder(std::string_view address);

 private:
  Path prepare_root(bool is_read_only);

  std::optional<FolderLock> in_use_;
  std::optional<TemporaryFolder> temporary_;
  Path root_;
  CacheIndex index_;
};

// Where `hone use` unpacks skills.
Path unpacked_folder();

struct CacheSummary {
  Path folder;
  uint64_t bytes = 0;
  std::vector<CachedSource> sources;
};

CacheSummary describe_cache();
// Waits for installs that are using it. Returns the bytes freed.
uint64_t clean_cache(const Observer& observer);

}  // namespace hone::install
