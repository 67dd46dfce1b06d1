#pragma once

#include <memory>
#include <optional>

#include "install/observer.hpp"
#include "install/snapshot.hpp"
#include "install/source.hpp"
#include "install/source_cache.hpp"
#include "support/error.hpp"

namespace hone::install {

struct FetchOptions {
  bool offline = false;
  bool read_only = false;  // Not even the cache is written.
};

// Which state of a source is wanted.
struct Wanted {
  std::string revision;  // Empty for the newest.
  // Whether the last one fetched will do for the newest, with a warning, if the source cannot be reached.
  bool may_be_stale = false;
};

// Gets sources, through the cache. It must outlive the snapshots that it opens.
class Fetcher {
 public:
  Fetcher(FetchOptions fetch_options, const Observer& fetch_observer)
      : options(fetch_options), observer(fetch_observer) {}

  // A git source gives the revision that is wanted, or throws. Others may no longer have it, and give what
  // they have now.
  std::unique_ptr<Snapshot> open(const Source& source, const Wanted& wanted);

  // Opened on first use, so that a local source never pays for it.
  SourceCache& cache();
  Error not_cached(const Source& source) const;
  void warn_stale(const Error& failure) const;

  const FetchOptions options;
  const Observer& observer;

 private:
  std::optional<SourceCache> cache_;
};

}  // namespace hone::install
