#include "install/listing.hpp"

#include "install/lock_entry.hpp"
#include "skill/location.hpp"

namespace hone::install {
namespace {

struct Row {
  ListedSkill skill;
  std::span<const std::string> chosen_agents;
};

using Rows = std::map<std::string, Row>;  // By the name of the skill's folder.

Rows rows_of(const Lock& lock) {
  Rows rows;
  for (const auto& [name, entry] : lock.skills) {
    Row& row = rows[folder_name_of(name)];
    row.skill = {.name = name, .source = shown_source(entry), .source_type = entry.source_type};
    if (!entry.record) continue;
    row.skill.revision = entry.record->revision;
    row.chosen_agents = entry.record->layout.agents;
  }
  return rows;
}

void scan(const AgentFolder& folder, bool needs_reader, Rows& rows) {
  std::vector<std::string_view> installed;
  for (const Agent* agent : folder.agents) {
    if (agent->is_installed()) installed.push_back(agent->id);
  }
  for (const FolderEntry& entry : list_folder(folder.path)) {
    const std::string path = path_in(folder.path.native(), entry.name);
    if (!is_file(path_in(path, skill_file_name))) continue;
    auto& [skill, chosen] = rows[entry.name];
    const size_t before = skill.agents.size();
    for (const Agent* agent : folder.agents) {
      if (is_one_of(agent->id, chosen) || is_one_of(agent->id, installed)) skill.agents.push_back(agent->id);
    }
    if (skill.agents.size() == before && needs_reader) continue;
    if (skill.agents.size() == before) skill.agents.push_back(folder.agents[0]->id);
    if (skill.name.empty()) skill.name = entry.name;
    if (skill.path.empty()) skill.path = path;
  }
}

}  // namespace

std::vector<ListedSkill> list_installed(const Scope& scope, std::span<const std::string> agents) {
  const Lock lock = read_lock(scope);
  Rows rows = rows_of(lock);
  for (const AgentFolder& folder : scope.folders()) {
    const bool is_named =
        std::ranges::any_of(folder.agents, [&](auto* agent) { return is_one_of(agent->id, agents); });
    if (!folder.exists || (!is_named && !agents.empty())) continue;
    scan(folder, !is_named && !scope.is_global() && has_plain_folder(*folder.agents[0]), rows);
  }
  std::vector<ListedSkill> skills;
  for (auto& [folder, row] : rows) {
    if (!row.skill.path.empty()) skills.push_back(std::move(row.skill));
  }
  return skills;
}

}  // namespace hone::install
