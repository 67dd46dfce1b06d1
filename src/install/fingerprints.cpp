#include "install/fingerprints.hpp"

#include "install/snapshot.hpp"
#include "support/collation.hpp"
#include "support/interrupt.hpp"
#include "support/replace.hpp"
#include "support/sha256.hpp"
#include "support/text.hpp"

namespace hone::install {
namespace {

void read_folder(const std::string& root, const std::string& folder, Installed& installed) {
  throw_if_interrupted();
  for (const auto& [name, type] : list_folder(path_in(root, folder))) {
    const std::string path = path_in(folder, name);
    if (is_left_by_use(path)) continue;
    if (type == FileType::folder) {
      read_folder(root, path, installed);
    } else if (const FileStatus status = link_status_of(path_in(root, path));
               status.type == FileType::file && status.size <= default_read_limit) {
      installed.tree.push_back(
          {.path = path, .content = read_file(path_in(root, path)), .executable = status.executable});
    } else {
      installed.others.push_back(path);
    }
  }
}

}  // namespace

Fingerprints fingerprints_of(const Tree& tree) {
  Fingerprints fingerprints;
  for (const TreeFile& file : tree)
    fingerprints[file.path] = sha256(file.content) + (file.executable ? "+x" : "");
  return fingerprints;
}

std::string digest_of(const Fingerprints& files) {
  constexpr std::string_view separator("\0", 1);
  std::vector<std::string_view> parts;
  for (const auto& [path, fingerprint] : files)
    parts.insert(parts.end(), {path, separator, fingerprint, separator});
  return sha256_of_parts(parts);
}

Fingerprints Installed::fingerprints() const {
  Fingerprints all = fingerprints_of(tree);
  for (const std::string& path : others) all[path] = "not a plain file";
  return all;
}

Installed read_installed(const Path& folder) {
  Installed installed;
  read_folder(folder, "", installed);
  std::ranges::sort(installed.tree, {}, &TreeFile::path);
  return installed;
}

std::string_view FileChange::kind_name() const {
  constexpr std::string_view names[] = {"added", "modified", "deleted"};
  return names[static_cast<size_t>(kind)];
}

std::vector<FileChange> changes_between(const Fingerprints& before, const Fingerprints& after) {
  using Kind = FileChange::Kind;
  std::vector<FileChange> changes;
  for (const auto& [path, fingerprint] : after) {
    const auto old = before.find(path);
    if (old != before.end() && old->second == fingerprint) continue;
    changes.push_back({.path = path, .kind = old == before.end() ? Kind::added : Kind::modified});
  }
  for (const auto& [path, fingerprint] : before) {
    if (!after.contains(path)) changes.push_back({.path = path, .kind = Kind::deleted});
  }
  std::ranges::sort(changes, {}, &FileChange::path);
  return changes;
}

std::string computed_hash(std::vector<const TreeFile*> files) {
  std::erase_if(files, [](const TreeFile* file) { return contains("/" + file->path, "/node_modules/"); });
  std::ranges::stable_sort(files, collates_before, &TreeFile::path);
  std::vector<std::string_view> parts;
  for (const TreeFile* file : files) parts.insert(parts.end(), {file->path, file->content});
  return sha256_of_parts(parts);
}

std::string computed_hash(const Tree& tree) {
  std::vector<const TreeFile*> files;
  for (const TreeFile& file : tree) files.push_back(&file);
  return computed_hash(std::move(files));
}

}  // namespace hone::install
