#include "install/restore.hpp"

#include "install/add.hpp"
#include "install/lock_entry.hpp"
#include "install/refetch.hpp"
#include "install/verify.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"

namespace hone::install {
namespace {

// A skill that cannot be planned becomes a failure, and the others go on.
void plan_each(std::span<Refetched> skills, Plan& plan, const std::function<Change(Refetched&)>& plan_one) {
  std::vector<Change> changes(skills.size());
  std::vector<std::optional<Error>> errors(skills.size());
  parallel_for(skills.size(), [&](size_t index) {
    try {
      changes[index] = plan_one(skills[index]);
    } catch (const Error& error) {
      errors[index] = error;
    }
  });
  for (size_t index = 0; index < skills.size(); ++index) {
    if (errors[index]) {
      plan.failures.push_back(*errors[index]);
    } else {
      plan.changes.push_back(std::move(changes[index]));
    }
  }
}

Change change_keeping_layout(const Installation& installation, Refetched& skill,
                             const std::vector<std::string>& agents) {
  const LockEntry& entry = installation.lock.skills.at(skill.name);
  Layout layout = layout_of(installation.scope, skill.name, entry);
  if (!entry.record) layout = merged(layout, {.agents = agents});
  if (layout.agents.empty()) layout.agents = installation.scope.default_agents();
  if (places_of(installation.scope, skill.name, layout).empty()) {
    throw Error(ErrorCode::invalid_input, formatted("{}: hone knows none of its agents", skill.name),
                "use a newer hone, or add the skill again with --agent");
  }
  return change_for(installation, skill.name, skill.source, std::move(skill.package), layout);
}

Error not_as_locked(const Refetched& skill) {
  return {ErrorCode::invalid_input,
          formatted("{}: what {} gives is not what the lock records", skill.name, skill.source.label()),
          formatted("see how with `hone outdated`, and accept it with `hone update {}`",
                    folder_name_of(skill.name))};
}

}  // namespace

Plan plan_restore(const Installation& installation, Fetcher& fetcher, const RestoreOptions& options) {
  Plan plan;
  std::vector<std::string> needed;
  for (const Verdict& verdict : verify(installation, installation.select({}))) {
    const LockEntry& entry = installation.lock.skills.at(verdict.name);
    if (verdict.drifts.empty() && entry.record) {
      plan.changes.push_back({.name = verdict.name, .before = entry, .after = entry});
    } else {
      needed.push_back(verdict.name);
    }
  }
  std::vector<Refetched> skills = refetch(installation, needed, Version::locked, fetcher, plan.failures);
  for (const Refetched& skill : skills) {
    if (options.frozen && !is_as_locked(installation.lock.skills.at(skill.name), skill.package))
      plan.unfrozen.push_back(skill.name);
  }
  if (!plan.unfrozen.empty()) return plan;
  plan_each(skills, plan, [&](Refetched& skill) {
    const LockEntry& entry = installation.lock.skills.at(skill.name);
    if (entry.record && !is_as_locked(entry, skill.package)) throw not_as_locked(skill);
    Change change = change_keeping_layout(installation, skill, options.agents);
    if (entry.record || options.frozen) change.after = entry;
    plan_steps(installation, change, options.force);
    return change;
  });
  return plan;
}

Plan plan_update(const Installation& installation, std::span<const std::string> names, Fetcher& fetcher,
                 bool force) {
  Plan plan;
  std::vector<Refetched> skills = refetch(installation, names, Version::newest, fetcher, plan.failures);
  plan_each(skills, plan, [&](Refetched& skill) {
    Change change = change_keeping_layout(installation, skill, {});
    // With nothing new to write, a local edit is in nobody's way.
    const bool is_current = change.before->record && change.before->record->files == change.files;
    const bool is_present = std::ranges::all_of(places_of(installation.scope, skill.name, change.layout),
                                                [](const Place& place) { return is_folder(place.path); });
    if (!is_current || !is_present || force) plan_steps(installation, change, force);
    return change;
  });
  return plan;
}

Plan find_outdated(const Installation& installation, std::span<const std::string> names, Fetcher& fetcher) {
  Plan plan;
  for (const auto& [name, source, package] :
       refetch(installation, names, Version::newest, fetcher, plan.failures)) {
    const LockEntry& entry = installation.lock.skills.at(name);
    if (is_as_locked(entry, package)) continue;
    plan.changes.push_back(
        {.name = name, .before = entry, .after = entry_for(installation.scope, source, package, {}, &entry)});
    if (entry.record) plan.changes.back().differences = changes_between(entry.record->files, package.files);
  }
  return plan;
}

}  // namespace hone::install
