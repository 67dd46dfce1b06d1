#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "support/archive.hpp"
#include "support/files.hpp"

namespace hone::install {

struct Entry {
  std::string path;  // From the top of the source.
  FileType type = FileType::file;
  bool executable = false;
  uint64_t size = 0;
  std::string object;  // Its id, in git.
};

// The files of a source at one moment, so that every kind of source is searched and copied by the same code.
// It is not safe to share between threads.
class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(const Snapshot&) = delete;
  Snapshot& operator=(const Snapshot&) = delete;
  virtual ~Snapshot() = default;

  // Sorted by path, and empty for what is not a folder. Links are not followed. Entries live as long as this.
  std::span<const Entry> list(std::string_view folder);
  const Entry* find(std::string_view path);

  // The bytes of each file, or the target of each link. Asking for many at once is much the quickest.
  virtual std::vector<std::string> read(std::span<const Entry* const> entries) = 0;
  std::string read_one(const Entry& entry);
  // Empty if it is too long to be a path.
  const std::string& link_target(const Entry& link);

  // A commit, or the digest of what was downloaded. Empty for a local source.
  std::string revision;
  // The whole of it, as a folder.
  Entry top{.type = FileType::folder};
  // For a well-known index: by the folder of each skill, the digest that the index gives for it.
  std::map<std::string, std::string> index_digests;

 protected:
  // For a source that is listed all at once. Throws if a path is not contained.
  void set_entries(std::vector<Entry> entries);
  // For one that is listed folder by folder.
  virtual std::vector<Entry> load(std::string_view /*folder*/) { return {}; }

 private:
  std::map<std::string, std::vector<Entry>, std::less<>> folders_;
  std::map<const Entry*, std::string> link_targets_;
};

std::unique_ptr<Snapshot> folder_snapshot(const Path& folder);
std::unique_ptr<Snapshot> archive_snapshot(Archive archive);

}  // namespace hone::install
