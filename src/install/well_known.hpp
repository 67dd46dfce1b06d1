#pragma once

#include "install/download.hpp"
#include "install/fetch.hpp"

namespace hone::install {

// The skills of a site's index, of version 0.1.0 or 0.2.0, each in a folder of its name. Nothing if the site
// has no index. An entry that is unusable, or does not match its digest, is left out with a warning.
std::optional<Archive> download_well_known(const Url& site, Downloader& downloader, Fetcher& fetcher);

// Takes out of such an archive the digest of each skill, which travels with it through the cache.
std::map<std::string, std::string> take_index_digests(Archive& archive);

}  // namespace hone::install
