#pragma once

#include "install/fetch.hpp"

namespace hone::install {

// Fetches one commit into the cache's bare repository, unless it is there. Bytes come from git's objects, so
// no line-end conversion or filter touches them. A damaged repository is fetched again.
std::unique_ptr<Snapshot> open_git(const Source& source, const Wanted& wanted, Fetcher& fetcher);

}  // namespace hone::install
