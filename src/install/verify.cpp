#include "install/verify.hpp"

#include "install/lock_entry.hpp"
#include "install/places.hpp"
#include "support/parallel.hpp"

namespace hone::install {
namespace {

void check_copy(const LockEntry& entry, const Path& folder, std::vector<Drift>& drifts) {
  const Installed installed = read_installed(folder);
  if (entry.record) {
    for (const FileChange& change : changes_between(entry.record->files, installed.fingerprints()))
      drifts.push_back({.path = folder / change.path, .kind = change.kind_name()});
  } else if (!is_as_locked(entry, folder, installed)) {
    drifts.push_back({.path = folder, .kind = "different"});
  }
}

std::vector<Drift> drifts_of(const Scope& scope, const std::string& name, const LockEntry& entry) {
  const std::vector<Place> places = places_of(scope, name, layout_of(scope, name, entry));
  if (places.empty()) return {{.path = scope.shared_folder() / folder_name_of(name), .kind = "missing"}};
  std::vector<Drift> drifts;
  for (const auto& [path, is_link] : places) {
    const FileType type = link_status_of(path).type;
    // A true copy serves as well as a link, and is what a file system with no links gets.
    if (type == FileType::folder) {
      check_copy(entry, path, drifts);
    } else if (type == FileType::absent) {
      drifts.push_back({.path = path, .kind = "missing"});
    } else if (!is_link || !links_to_shared_copy(scope, path)) {
      drifts.push_back({.path = path, .kind = "replaced"});
    }
  }
  return drifts;
}

}  // namespace

std::vector<Verdict> verify(const Installation& installation, std::span<const std::string> names) {
  std::vector<Verdict> verdicts(names.size());
  parallel_for(names.size(), [&](size_t index) {
    const std::string& name = names[index];
    verdicts[index] = {.name = name,
                       .drifts = drifts_of(installation.scope, name, installation.lock.skills.at(name))};
  });
  return verdicts;
}

}  // namespace hone::install
