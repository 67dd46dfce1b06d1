#include "install/remove.hpp"

#include "install/offers.hpp"
#include "skill/location.hpp"
#include "support/format.hpp"

namespace hone::install {
namespace {

bool is_affected(const Scope& scope, const AgentFolder* folder, const RemoveOptions& options) {
  return options.agents.empty() ||
         std::ranges::any_of(options.agents, [&](auto& agent) { return scope.folder_of(agent) == folder; });
}

// The agents that stay may need the files in another place, and get them as they are now.
void keep_for_others(const Scope& scope, const Layout& old_layout, Change& change) {
  change.after = change.before;
  if (change.after->record) change.after->record->layout = change.layout;
  const std::vector<Place> places = places_of(scope, change.name, old_layout);
  const auto copy =
      std::ranges::find_if(places, [](auto& place) { return is_file(place.path / skill_file_name); });
  if (copy == places.end()) {
    throw Error(ErrorCode::not_found, formatted("the files of `{}` are missing", change.name),
                "run `hone install` first, or remove it for every agent");
  }
  Installed installed = read_installed(copy->path);
  change.files = installed.fingerprints();
  change.tree = std::move(installed.tree);
}

// An agent that the entry names goes alone. Another can lose the skill only with all that read its folder.
size_t drop_agents(const Scope& scope, std::vector<std::string>& agents, const RemoveOptions& options) {
  RemoveOptions unnamed = options;
  std::erase_if(unnamed.agents, [&](auto& agent) { return is_one_of(agent, agents); });
  return std::erase_if(agents, [&](auto& agent) {
    return options.agents.empty() || is_one_of(agent, options.agents) ||
           (!unnamed.agents.empty() && is_affected(scope, scope.folder_of(agent), unnamed));
  });
}

Change plan_locked(const Installation& installation, const std::string& name, const RemoveOptions& options) {
  const Scope& scope = installation.scope;
  Change change{.name = name, .before = installation.lock.skills.at(name)};
  const Layout old_layout = layout_of(scope, name, *change.before);
  change.layout = old_layout;
  const size_t dropped = drop_agents(scope, change.layout.agents, options);
  if (dropped == 0 && !options.agents.empty())
    return {.name = name, .before = change.before, .after = change.before};
  if (!change.layout.agents.empty()) keep_for_others(scope, old_layout, change);
  plan_steps(installation, change, options.force);
  change.differences.clear();
  // A copy that stays is left as it is, whatever the others hold.
  std::erase_if(change.steps, [](const Step& step) {
    return step.action == Step::Action::write && link_status_of(step.path).type == FileType::folder;
  });
  return change;
}

Change plan_unlocked(const Scope& scope, const std::string& name, const RemoveOptions& options) {
  Change change{.name = name};
  if (!is_contained_path(name) || contains(name, "/")) return change;
  for (const AgentFolder& folder : scope.folders()) {
    const bool may_be_source =
        !scope.is_global() && options.agents.empty() && has_plain_folder(*folder.agents[0]);
    if (may_be_source || !is_affected(scope, &folder, options) || !is_taken(folder.path / name)) continue;
    change.steps.push_back(step_for_foreign(Step::Action::remove, folder.path / name,
                                            "was not installed by hone", options.force));
  }
  return change;
}

}  // namespace

Plan plan_removal(const Installation& installation, std::span<const std::string> words,
                  const RemoveOptions& options) {
  Plan plan;
  std::vector<std::string> locked;
  for (const std::string& word : words) {
    if (std::ranges::count(plan.changes, word, &Change::name) > 0) continue;
    Change change =
        installation.locked_name(word) ? Change{} : plan_unlocked(installation.scope, word, options);
    if (change.steps.empty()) {
      locked.push_back(word);
    } else {
      plan.changes.push_back(std::move(change));
    }
  }
  if (locked.empty()) return plan;
  for (const std::string& name : installation.select(locked))
    plan.changes.push_back(plan_locked(installation, name, options));
  return plan;
}

}  // namespace hone::install
