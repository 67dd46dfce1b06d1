#include "install/places.hpp"

#include "install/lock_entry.hpp"

namespace hone::install {
namespace {

const Agent& likeliest_reader(const AgentFolder& folder) {
  if (folder.agents[0]->id == universal_agent) return *folder.agents[0];
  const auto installed = std::ranges::find_if(folder.agents, &Agent::is_installed);
  return installed != folder.agents.end() ? **installed : *folder.agents[0];
}

}  // namespace

std::vector<Place> places_of(const Scope& scope, std::string_view skill, const Layout& layout) {
  const std::string name = folder_name_of(skill);
  const auto is_chosen = [&](const Agent* agent) { return is_one_of(agent->id, layout.agents); };
  std::vector<Place> places;
  for (const AgentFolder& folder : scope.folders()) {
    if (std::ranges::any_of(folder.agents, is_chosen)) places.push_back({.path = folder.path / name});
  }
  if (layout.copy || places.size() <= 1) return places;
  const Path shared = scope.shared_folder() / name;
  if (places[0].path != shared) places.insert(places.begin(), {.path = shared});
  for (Place& place : std::span(places).subspan(1)) place.is_link = true;
  return places;
}

bool links_to_shared_copy(const Scope& scope, const Path& path) {
  std::error_code is_no_link;
  const Path target = path.parent_path() / std::filesystem::read_symlink(path, is_no_link);
  return !is_no_link && target.filename() == path.filename() &&
         real_path(target.parent_path()) == scope.shared_folder();
}

Layout layout_of(const Scope& scope, std::string_view skill, const LockEntry& entry) {
  if (entry.record) return entry.record->layout;
  Layout layout;
  for (const AgentFolder& folder : scope.folders()) {
    if (!folder.exists) continue;
    const Path path = folder.path / folder_name_of(skill);
    const bool is_copy = link_status_of(path).type == FileType::folder;
    if (!is_copy && !links_to_shared_copy(scope, path)) continue;
    const Agent& agent = likeliest_reader(folder);
    if (is_copy && !scope.is_global() && has_plain_folder(agent)) continue;
    // Beside another copy, one that differs is the user's own.
    if (is_copy && !layout.agents.empty()) {
      if (!is_as_locked(entry, path, read_installed(path))) continue;
      layout.copy = true;
    }
    layout.agents.push_back(agent.id);
  }
  std::ranges::sort(layout.agents);
  return layout;
}

}  // namespace hone::install
