#include "action/load.hpp"

#include "action/inspect.hpp"
#include "action/skill_cache.hpp"
#include "skill/selection.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/parallel.hpp"
#include "support/platform.hpp"

namespace hone::action {
namespace {

Load load_bundle(const SkillLocation& location, const Bundle& bundle) {
  Load load{.inputs = bundle.inputs};
  load.inputs.insert(load.inputs.end(), bundle.influences.begin(), bundle.influences.end());
  load.inputs.push_back(location.action_source);
  for (const Diagnostic& diagnostic : bundle.diagnostics) {
    if (diagnostic.level != Level::error) continue;
    load.inputs.push_back(diagnostic.path);
    if (!load.error) load.error = Error(diagnostic);
  }
  try {
    if (!load.error)
      load.skill = std::make_shared<LoadedSkill>(inspect_bundle(location.action_source, bundle));
  } catch (const Error& error) {
    load.error = error;
  }
  return load;
}

SkillPointer skill_of(const Load& load) {
  if (load.error) throw Error(*load.error);
  return load.skill;
}

std::vector<SkillLocation> select_action_skills(std::span<const std::string> operands) {
  std::vector<SkillLocation> locations = select_skills(operands, current_folder(), Search::actions);
  std::erase_if(locations, [](const SkillLocation& location) { return location.action_source.empty(); });
  if (!locations.empty()) return locations;
  throw Error(
      ErrorCode::not_found,
      operands.empty() ? "there is no action skill here"
                       : formatted("{} has no actions", join(operands, ", ")),
      "an action skill is a .ts file, or a folder with skill.ts, that calls defineSkill; start one with "
      "`hone new NAME --template actions`");
}

// A skill's folder or file need not be named after it.
SkillPointer skill_calling_itself(const std::string& name) {
  if (contains(name, "/") || contains(name, ".")) return nullptr;
  std::vector<Load> loads;
  try {
    loads = load_skills(select_action_skills({}));
  } catch (const Error&) {
    return nullptr;
  }
  std::erase_if(loads, [&](const Load& load) { return !load.skill || load.skill->manifest.name != name; });
  if (loads.size() <= 1) return loads.empty() ? nullptr : loads[0].skill;
  throw Error(ErrorCode::usage,
              formatted("both {} and {} are named `{}`", display_path(loads[0].skill->source),
                        display_path(loads[1].skill->source), name),
              "give the path of one");
}

}  // namespace

std::vector<Load> load_skills(std::span<const SkillLocation> locations) {
  const int64_t started = platform::file_clock();
  std::vector<Load> loads(locations.size());
  std::vector<size_t> stale;
  std::vector<BundleEntry> entries;
  for (size_t index = 0; index < locations.size(); ++index) {
    const SkillLocation& location = locations[index];
    if (std::optional<Load> cached = SkillCache(location).find()) {
      loads[index] = std::move(*cached);
      continue;
    }
    stale.push_back(index);
    entries.emplace_back(entry_of(location)).kind = EntryKind::sandboxed_actions;
  }
  if (stale.empty()) return loads;

  const std::vector<Bundle> bundles = Bundler().bundle(entries, {});
  parallel_for(stale.size(), [&](size_t index) {
    const SkillLocation& location = locations[stale[index]];
    const Load& load = loads[stale[index]] = load_bundle(location, bundles[index]);
    if (load.skill) SkillCache(location).save(load, started);
  });
  return loads;
}

SkillPointer load_skill(const SkillLocation& location) {
  return skill_of(load_skills({&location, 1})[0]);
}

SkillPointer find_skill(const std::string& operand) {
  std::vector<SkillLocation> locations;
  try {
    locations = select_action_skills({&operand, 1});
  } catch (const Error& error) {
    if (SkillPointer skill = error.code() == ErrorCode::not_found ? skill_calling_itself(operand) : nullptr)
      return skill;
    throw;
  }
  if (locations.size() == 1) return action::load_skill(locations[0]);
  throw Error(ErrorCode::usage, formatted("{} holds {}", operand, counted(locations.size(), "action skill")),
              formatted("name one, as in {}", display_path(locations[0].action_source)));
}

std::vector<SkillPointer> find_skills(std::span<const std::string> operands) {
  std::vector<SkillPointer> skills;
  if (operands.empty()) {
    for (const Load& load : load_skills(select_action_skills({}))) skills.push_back(skill_of(load));
  }
  for (const std::string& operand : operands) {
    if (!is_folder(operand)) {
      skills.push_back(find_skill(operand));
      continue;
    }
    for (const Load& load : load_skills(select_action_skills({&operand, 1})))
      skills.push_back(skill_of(load));
  }
  return skills;
}

std::string operand_for(const LoadedSkill& skill) {
  try {
    const std::vector<SkillLocation> named = select_action_skills({&skill.manifest.name, 1});
    if (named.size() == 1 && named[0].action_source == skill.source) return skill.manifest.name;
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): its path will do.
  }
  const std::string path = display_path(skill.source);
  const auto is_plain = [](char byte) { return is_alphanumeric(byte) || contains("/._+-", {&byte, 1}); };
  return std::ranges::all_of(path, is_plain) ? path : formatted("'{}'", replace_all(path, "'", R"('\'')"));
}

}  // namespace hone::action
