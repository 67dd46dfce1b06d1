#include "skill/agents.hpp"

#include "support/embedded.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/yaml.hpp"

namespace hone {
namespace {

Agent read_agent(const YamlEntry& row) {
  const YamlEntry* global = row.value.find("global");
  Agent agent{.id = row.key.text,
              .project_folder = row.value.find("project")->value.text,
              .folder_in_home = global != nullptr ? global->value.text : "skills"};
  for (const YamlNode& home : row.value.find("home")->value.items) agent.homes.push_back(home.text);
  return agent;
}

// Empty for an agent that has none.
Path home_of(const Agent& agent) {
  Path first;
  for (const std::string& home : agent.homes) {
    if (home.starts_with('$')) {
      const size_t slash = std::min(home.find('/'), home.size());
      const std::string value(trim(variable(home.substr(1, slash - 1).c_str())));
      if (!value.empty()) return current_folder() / (value + home.substr(slash));
      continue;
    }
    Path path = home.starts_with("~/") ? home_folder() / home.substr(2) : current_folder() / home;
    if (is_taken(path)) return path;
    if (first.empty()) first = std::move(path);
  }
  return first;
}

}  // namespace

bool Agent::is_installed() const {
  return is_taken(home_of(*this));
}

std::optional<Path> Agent::global_folder() const {
  if (folder_in_home == "none") return std::nullopt;
  return project_folder == shared_skills_folder ? home_folder() / shared_skills_folder
                                                : home_of(*this) / folder_in_home;
}

std::span<const Agent> agents() {
  static const std::vector<Agent> all = [] {
    const YamlDocument table = parse_yaml(embedded_file("data/agents.yaml"));
    std::vector<Agent> listed(table.root.entries.size());
    std::ranges::transform(table.root.entries, listed.begin(), read_agent);
    return listed;
  }();
  return all;
}

const Agent* find_agent(std::string_view id) {
  const auto found = std::ranges::find(agents(), id, &Agent::id);
  return found == agents().end() ? nullptr : &*found;
}

const Agent& agent_named(std::string_view id) {
  if (const Agent* agent = find_agent(lower_case(id))) return *agent;
  std::vector<std::string_view> ids(agents().size());
  std::ranges::transform(agents(), ids.begin(), &Agent::id);
  throw Error(ErrorCode::usage, formatted("unknown agent `{}`", id), suggestion(id, ids));
}

Path global_folder_of(const Agent& agent) {
  if (auto folder = agent.global_folder()) return *folder;
  throw Error(ErrorCode::usage, formatted("{} reads skills only from a project", agent.id),
              formatted("use the project's {}", agent.project_folder));
}

}  // namespace hone
