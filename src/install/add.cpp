#include "install/add.hpp"

#include <set>

#include "install/lock_entry.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"

namespace hone::install {
namespace {

bool is_from(const Scope& scope, const LockEntry& entry, const Source& source, const Package& package) {
  try {
    const Source locked = source_of(scope, entry);
    if (locked.is_same_place(source)) return true;
    // A folder may be named directly one day, and through its collection the next.
    return source.kind == Source::Kind::local &&
           path_in(locked.address, folder_in_source(entry).value_or("")) ==
               path_in(source.address, package.folder);
  } catch (const Error&) {
    return false;
  }
}

Change plan_one(const Installation& installation, const Source& source, Package package,
                const AddOptions& options) {
  const std::string wanted = options.alias.empty() ? package.name : options.alias;
  const std::optional<std::string> locked = installation.locked_name(wanted);
  Layout layout = options.layout;
  if (locked) {
    const LockEntry& entry = installation.lock.skills.at(*locked);
    if (!options.force && !is_from(installation.scope, entry, source, package)) {
      throw Error(ErrorCode::in_the_way,
                  formatted("a skill named `{}` is already installed, from {}", *locked, shown_source(entry)),
                  formatted("keep both with `--skill {0} --as {0}-2`, or replace it with --force",
                            folder_name_of(package.name)));
    }
    layout = merged(layout_of(installation.scope, *locked, entry), layout);
  }
  Change change = change_for(installation, locked.value_or(wanted), source, std::move(package), layout);
  change.is_by_request = true;
  plan_steps(installation, change, options.force);
  return change;
}

}  // namespace

Plan plan_add(const Installation& installation, const Source& source, std::vector<Package> packages,
              const AddOptions& options) {
  if (!options.alias.empty() && packages.size() != 1)
    throw Error(ErrorCode::usage, "`--as` names a single skill", "choose one with --skill");
  if (!options.alias.empty() && options.alias != folder_name_of(options.alias)) {
    throw Error(ErrorCode::usage, formatted("`{}` cannot be the name of a skill's folder", options.alias),
                formatted("try `--as {}`", folder_name_of(options.alias)));
  }
  std::set<std::string> folders;
  for (const Package& package : packages) {
    if (folders.insert(folder_name_of(package.name)).second) continue;
    throw Error(ErrorCode::usage,
                formatted("`{}` would share the folder {} with another of these skills", package.name,
                          folder_name_of(package.name)),
                "add it alone, with `--as NAME`");
  }
  Plan plan;
  plan.changes.resize(packages.size());
  parallel_for(packages.size(), [&](size_t index) {
    plan.changes[index] = plan_one(installation, source, std::move(packages[index]), options);
  });
  return plan;
}

Change change_for(const Installation& installation, const std::string& name, const Source& source,
                  Package package, const Layout& layout) {
  const auto locked = installation.lock.skills.find(name);
  const LockEntry* before = locked != installation.lock.skills.end() ? &locked->second : nullptr;
  const bool is_vouched_for = before != nullptr && is_as_locked(*before, package);
  Change change{.name = name,
                .before = before != nullptr ? std::optional(*before) : std::nullopt,
                .after = entry_for(installation.scope, source, package, layout, before),
                .tree = std::move(package.tree),
                .files = std::move(package.files),
                .layout = layout,
                .is_from_source = true,
                .is_vouched_for = is_vouched_for};
  if (!installation.audits.is_clean(change.files)) audit_change(change, shown_path(source, package.folder));
  return change;
}

Layout merged(Layout layout, const Layout& more) {
  for (const std::string& agent : more.agents) {
    if (!is_one_of(agent, layout.agents)) layout.agents.push_back(agent);
  }
  std::ranges::sort(layout.agents);
  layout.copy = layout.copy || more.copy;
  return layout;
}

}  // namespace hone::install
