#include "install/snapshot.hpp"

#include <set>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/secrets.hpp"

namespace hone::install {
namespace {

constexpr size_t longest_path = 1024;

Error bad_path(std::string_view path, std::string_view cause) {
  return {ErrorCode::invalid_input, formatted("the source holds the path `{}`{}", shortened(path), cause),
          "tell its author"};
}

class FolderSnapshot : public Snapshot {
 public:
  explicit FolderSnapshot(std::string root) : root_(std::move(root)) {}

  std::vector<std::string> read(std::span<const Entry* const> entries) override {
    std::vector<std::string> contents(entries.size());
    const auto read_at = [&](size_t index) {
      const std::string path = path_in(root_, entries[index]->path);
      contents[index] = entries[index]->type == FileType::link ? std::filesystem::read_symlink(path).native()
                                                               : read_file(path);
    };
    parallel_for(entries.size(), read_at, 32);
    return contents;
  }

 protected:
  std::vector<Entry> load(std::string_view folder) override {
    const Entry* own = find(folder);
    if (own == nullptr || own->type != FileType::folder) return {};
    const std::string place = path_in(root_, folder);
    std::vector<Entry> entries;
    for (const auto& [name, type] : list_folder(place)) {
      const FileStatus status = type == FileType::file ? status_of(path_in(place, name)) : FileStatus{};
      entries.push_back({.path = path_in(folder, name),
                         .type = type,
                         .executable = status.executable,
                         .size = status.size});
    }
    return entries;
  }

 private:
  std::string root_;
};

class ArchiveSnapshot : public Snapshot {
 public:
  explicit ArchiveSnapshot(Archive archive) {
    std::vector<Entry> entries;
    std::set<std::string, std::less<>> folders;
    for (auto& [file, is_link] : archive) {
      if (file.path.size() > longest_path) throw bad_path(file.path, ", which is too long");
      entries.push_back({.path = file.path,
                         .type = is_link ? FileType::link : FileType::file,
                         .executable = file.executable,
                         .size = file.content.size()});
      std::string_view folder = parent_of(file.path);
      while (!folder.empty() && folders.emplace(folder).second) folder = parent_of(folder);
      contents_[file.path] = std::move(file.content);
    }
    for (const std::string& folder : folders) entries.push_back({.path = folder, .type = FileType::folder});
    set_entries(std::move(entries));
  }

  std::vector<std::string> read(std::span<const Entry* const> entries) override {
    std::vector<std::string> contents;
    for (const Entry* entry : entries) contents.push_back(contents_.at(entry->path));
    return contents;
  }

 private:
  std::map<std::string, std::string> contents_;
};

}  // namespace

std::span<const Entry> Snapshot::list(std::string_view folder) {
  auto found = folders_.find(folder);
  if (found == folders_.end()) found = folders_.emplace(folder, load(folder)).first;
  return found->second;
}

const Entry* Snapshot::find(std::string_view path) {
  if (path.empty()) return &top;
  if (path.starts_with('/')) return nullptr;
  const std::span<const Entry> entries = list(parent_of(path));
  const auto found = std::ranges::lower_bound(entries, path, std::less(), &Entry::path);
  return found != entries.end() && found->path == path ? &*found : nullptr;
}

std::string Snapshot::read_one(const Entry& entry) {
  return std::move(read({{&entry}})[0]);
}

// Reads all that are listed so far, since git takes as long for one as for a thousand.
const std::string& Snapshot::link_target(const Entry& link) {
  if (link.size > longest_path || link_targets_.contains(&link)) return link_targets_[&link];
  std::vector<const Entry*> links;
  for (const auto& [folder, entries] : folders_) {
    for (const Entry& entry : entries) {
      if (entry.type == FileType::link && entry.size <= longest_path && !link_targets_.contains(&entry))
        links.push_back(&entry);
    }
  }
  for (size_t index = 0; std::string& target : read(links)) link_targets_[links[index++]] = std::move(target);
  return link_targets_[&link];
}

void Snapshot::set_entries(std::vector<Entry> entries) {
  std::ranges::sort(entries, {}, &Entry::path);
  for (Entry& entry : entries) {
    if (!is_contained_path(entry.path)) throw bad_path(entry.path, ", which leaves it");
    std::vector<Entry>& siblings = folders_[std::string(parent_of(entry.path))];
    if (!siblings.empty() && siblings.back().path == entry.path) throw bad_path(entry.path, " twice");
    siblings.push_back(std::move(entry));
  }
}

std::unique_ptr<Snapshot> folder_snapshot(const Path& folder) {
  return std::make_unique<FolderSnapshot>(folder);
}

std::unique_ptr<Snapshot> archive_snapshot(Archive archive) {
  return std::make_unique<ArchiveSnapshot>(std::move(archive));
}

}  // namespace hone::install
