#include "install/scope.hpp"

#include <set>

#include "support/environment.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace hone::install {
namespace {

constexpr std::string_view claude_code = "claude-code";

// As real_path, but it also follows a link to a folder that is yet to be made.
Path resolved(const Path& path, int hops_left = 16) {
  if (path == current_folder()) return path;
  if (is_folder(path) || !path.has_relative_path()) return real_path(path);
  const Path parent = resolved(path.parent_path(), hops_left);
  std::error_code is_no_link;
  const Path target = std::filesystem::read_symlink(parent / path.filename(), is_no_link);
  if (!is_no_link && hops_left > 0) return resolved(parent / target, hops_left - 1);
  const bool is_plain_name = path.has_filename() && path.filename() != "." && path.filename() != "..";
  return is_plain_name ? parent / path.filename() : real_path(parent / path.filename());
}

}  // namespace

Scope::Scope(bool is_global) : is_global_(is_global), root_(is_global ? home_folder() : current_folder()) {
  for (const Agent& agent : agents()) {
    const std::optional<Path> written = is_global ? agent.global_folder() : root_ / agent.project_folder;
    if (!written) continue;
    const bool is_shared = agent.project_folder == shared_skills_folder && !folders_.empty();
    const Path path = is_shared ? shared_folder() : resolved(*written);
    auto folder = std::ranges::find(folders_, path.native(), [](auto& each) { return each.path.native(); });
    if (folder == folders_.end()) folder = folders_.insert(folder, {.path = path, .exists = is_folder(path)});
    folder->agents.push_back(&agent);
  }
}

Path Scope::lock_file() const {
  if (!is_global_) return root_ / "skills-lock.json";
  const std::string_view state = variable("XDG_STATE_HOME");
  return (state.empty() ? root_ / ".agents" : real_path(state) / "skills") / ".skill-lock.json";
}

const AgentFolder* Scope::folder_of(std::string_view agent) const {
  const Agent* wanted = find_agent(agent);
  const auto found = std::ranges::find_if(
      folders_, [&](const AgentFolder& folder) { return std::ranges::count(folder.agents, wanted) > 0; });
  return found == folders_.end() ? nullptr : &*found;
}

// Only an agent that is named gets a new folder at the top of a project.
bool Scope::is_wanted_here(const Agent& agent) const {
  if (folder_of(agent.id) == nullptr) return false;
  if (is_global_ || agent.id == claude_code || agent.project_folder == shared_skills_folder) return true;
  return is_taken(root_ / *Path(agent.project_folder).begin()) &&
         (!has_plain_folder(agent) || agent.is_installed());
}

std::vector<std::string> Scope::agents_named(std::span<const std::string> words) const {
  std::set<std::string> ids;
  for (const std::string& word : words) {
    if (word == "*") continue;
    const Agent& agent = agent_named(word);
    if (is_global_) global_folder_of(agent);
    ids.insert(agent.id);
  }
  for (const Agent& agent : agents()) {
    if (is_one_of("*", words) && is_wanted_here(agent)) ids.insert(agent.id);
  }
  return {ids.begin(), ids.end()};
}

std::vector<std::string> Scope::default_agents() const {
  std::set<std::string> ids;
  for (const Agent& agent : agents()) {
    if (agent.is_installed() && is_wanted_here(agent)) ids.insert(agent.id);
  }
  if (ids.empty()) ids.emplace(claude_code);
  ids.emplace(universal_agent);
  return {ids.begin(), ids.end()};
}

bool has_plain_folder(const Agent& agent) {
  return !agent.project_folder.starts_with('.');
}

}  // namespace hone::install
