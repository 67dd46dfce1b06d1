#include "install/source_cache.hpp"

#include "support/error.hpp"
#include "support/sha256.hpp"

namespace hone::install {
namespace {

constexpr std::string_view index_name = "index.sqlite";

Path sources_folder() {
  return cache_folder() / "sources-1";
}

// What cannot be copied is fetched again.
void copy_if_possible(const Path& from, const Path& to) {
  std::error_code ignored;
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive, ignored);
}

// The refs are copied, and the objects are read where they lie.
void borrow_repository(const Path& original, const Path& copy) {
  for (const FolderEntry& entry : list_folder(original)) {
    if (entry.name != "objects") copy_if_possible(original / entry.name, copy / entry.name);
  }
  create_folders(copy / "objects/info");
  create_file(copy / "objects/info/alternates", (original / "objects").native() + "\n");
}

// Private, since it may hold private repositories.
bool make_writable(const Path& folder) {
  std::error_code ignored;
  if (is_file(folder)) std::filesystem::remove(folder, ignored);
  if (std::filesystem::create_directories(folder, ignored))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, ignored);
  return is_folder(folder) && access(folder.c_str(), W_OK) == 0;
}

uint64_t bytes_in(const Path& path) {
  const FileStatus status = link_status_of(path);
  if (status.type != FileType::folder) return status.size;
  uint64_t bytes = 0;
  for (const FolderEntry& entry : list_folder(path)) bytes += bytes_in(path / entry.name);
  return bytes;
}

}  // namespace

SourceCache::SourceCache(bool is_read_only) : root_(prepare_root(is_read_only)), index_(root_ / index_name) {}

Path SourceCache::prepare_root(bool is_read_only) {
  const bool is_writable = !is_read_only && make_writable(sources_folder());
  if (is_folder(sources_folder())) in_use_.emplace(sources_folder(), FolderLock::Kind::shared);
  if (is_writable) return sources_folder();
  const Path& root = temporary_.emplace().path();
  copy_if_possible(sources_folder() / index_name, root / index_name);
  return root;
}

Path SourceCache::repository_folder(std::string_view address) {
  const std::string name = sha256(address).substr(0, 32) + ".git";
  Path folder = root_ / name;
  if (is_folder(folder)) return folder;
  if (is_file(folder)) remove_tree(folder);
  create_folders(folder);
  if (temporary_ && is_folder(sources_folder() / name)) borrow_repository(sources_folder() / name, folder);
  return folder;
}

Path unpacked_folder() {
  make_writable(sources_folder());
  return sources_folder() / "unpacked";
}

CacheSummary describe_cache() {
  SourceCache cache(true);
  CacheSummary summary{
      .folder = sources_folder(), .bytes = bytes_in(sources_folder()), .sources = cache.index().sources()};
  std::erase_if(summary.sources, [](const CachedSource& source) { return !is_taken(source.place); });
  return summary;
}

uint64_t clean_cache(const Observer& observer) {
  const Path folder = sources_folder();
  if (!is_folder(folder)) return 0;
  const FolderLock alone(folder, FolderLock::Kind::exclusive,
                         [&] { observer.warn("waiting for another hone to finish with the cache"); });
  const uint64_t bytes = bytes_in(folder);
  // The folder stays, as others may be waiting for its lock.
  for (const FolderEntry& entry : list_folder(folder)) remove_tree(folder / entry.name);
  return bytes;
}

}  // namespace hone::install
