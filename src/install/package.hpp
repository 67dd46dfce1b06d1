#pragma once

#include <span>
#include <string>
#include <vector>

#include "install/fetch.hpp"
#include "install/fingerprints.hpp"
#include "install/offers.hpp"

namespace hone::install {

// One skill of a source, read and ready to write.
struct Package {
  std::string name;
  std::string folder;  // In the source.
  Tree tree;           // With each link replaced by what it leads to.
  Fingerprints files;
  std::string computed_hash;
  std::string tree_id;       // For git.
  std::string index_digest;  // For a well-known index.
  std::string revision;
};

// Notes them in the cache's index. Throws for a link that leaves its skill or leads nowhere, and past the
// limits of size, before any large file is read.
std::vector<Package> read_packages(Snapshot& snapshot, const Source& source, std::span<const Offer> offers,
                                   Fetcher& fetcher);

// What an entry finally leads to, which is itself unless it is a link. Null if that is nothing, or if the way
// there leaves `folder`.
const Entry* follow_link(Snapshot& snapshot, const Entry& entry, std::string_view folder);

// Throws if they are more than one command may hold in memory.
std::vector<std::string> read_within_limit(Snapshot& snapshot, std::span<const Entry* const> files);

// Whether it has TypeScript for hone to bundle, and no bundle.
bool is_unbuilt(const Fingerprints& files);

}  // namespace hone::install
