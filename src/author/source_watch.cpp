#include "author/source_watch.hpp"

#include "bundle/provenance.hpp"
#include "skill/skill_files.hpp"

namespace hone {
namespace {

Changes without_litter(Changes changes) {
  std::erase_if(changes.paths, [](const Path& path) {
    const std::string name = path.filename();
    // A new node_modules may be what a failed build was waiting for.
    return is_litter(name) && name != "node_modules";
  });
  return changes;
}

}  // namespace

Folders folders_of(std::span<const std::string> paths) {
  Folders folders;
  for (const std::string& path : paths) {
    if (is_dependency(path)) continue;
    const FileType type = status_of(path).type;
    if (type != FileType::absent) folders.emplace(type == FileType::folder ? path : parent_of(path));
  }
  return folders;
}

void add_folder_tree(Folders& folders, const Path& root) {
  try {
    const std::vector<FolderEntry> entries = list_folder(root);
    folders.insert(root);
    for (const FolderEntry& entry : entries) {
      if (entry.type == FileType::folder && !is_litter(entry.name) && entry.name != "dist") {
        add_folder_tree(folders, root / entry.name);
      }
    }
  } catch (const Error&) {
    return;  // It has gone, which its parent's watch will report.
  }
}

Folders folders_around(const SkillLocation& skill) {
  Folders folders;
  if (skill.is_loose) {
    folders.insert(real_path(skill.folder));
  } else {
    add_folder_tree(folders, real_path(skill.folder));
  }
  if (const Workspace* workspace = skill.workspace()) {
    folders.insert({workspace->root, workspace->root / "node_modules"});
    add_folder_tree(folders, workspace->shared_folder);
  }
  return folders;
}

bool SourceWatch::watch(const Folders& folders) {
  return std::ranges::count_if(folders, [&](const std::string& folder) { return watcher_.watch(folder); }) >
         0;
}

Changes SourceWatch::wait() {
  while (true) {
    Changes changes = without_litter(watcher_.wait());
    if (changes.overflowed || !changes.paths.empty()) return changes;
  }
}

Changes SourceWatch::pending() {
  return without_litter(watcher_.wait(std::chrono::milliseconds(0)));
}

}  // namespace hone
