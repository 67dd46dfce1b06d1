#include "gateway/catalogue.hpp"

#include <map>

#include "gateway/names.hpp"
#include "support/format.hpp"

namespace hone::gateway {
namespace {

void drop_namesakes(Catalogue& catalogue) {
  std::ranges::stable_sort(catalogue.skills, {}, &ServedSkill::name);
  std::vector<ServedSkill> kept;
  for (ServedSkill& skill : catalogue.skills) {
    if (kept.empty() || kept.back().name() != skill.name()) {
      kept.push_back(std::move(skill));
      continue;
    }
    catalogue.problems.push_back(
        {.skill = skill.name(),
         .message = formatted("{} is not served, as {} has the same name; rename one",
                              display_path(skill.source()), display_path(kept.back().source()))});
  }
  catalogue.skills = std::move(kept);
}

// A name that two actions would have goes to neither: a caller who meant one must never reach the other.
void settle_clashes(Catalogue& catalogue, std::string ServedAction::* name, std::string_view kind,
                    std::span<const std::string_view> reserved) {
  std::map<std::string, size_t> uses;
  for (const std::string_view word : reserved) ++uses[std::string(word)];
  for (const ServedSkill& skill : catalogue.skills) {
    for (const ServedAction& action : skill.actions) ++uses[action.*name];
  }
  for (ServedSkill& skill : catalogue.skills) {
    for (ServedAction& action : skill.actions) {
      if (uses[action.*name] == 1) continue;
      const std::string wanted =
          std::exchange(action.*name, distinct_name(action.*name, skill.name(), action.definition->name));
      catalogue.problems.push_back(
          {.skill = skill.name(),
           .message = formatted("the {} `{}` would have two meanings, so `{}.{}` is `{}`", kind, wanted,
                                skill.name(), action.definition->name, action.*name)});
    }
  }
}

}  // namespace

const ServedAction* ServedSkill::find_action(std::string_view name) const {
  const auto found =
      std::ranges::find_if(actions, [&](auto& action) { return action.definition->name == name; });
  return found == actions.end() ? nullptr : &*found;
}

const ServedSkill* Catalogue::find(std::string_view name) const {
  const auto found = std::ranges::lower_bound(skills, name, std::less(), &ServedSkill::name);
  return found != skills.end() && found->name() == name ? &*found : nullptr;
}

Catalogue make_catalogue(size_t generation, std::vector<ServedSkill> skills, std::vector<Problem> problems) {
  Catalogue catalogue{.generation = generation, .skills = std::move(skills), .problems = std::move(problems)};
  drop_namesakes(catalogue);
  for (ServedSkill& skill : catalogue.skills) {
    if (!skill.code) continue;
    for (const action::Action& action : skill.code->manifest.actions) {
      skill.actions.push_back({.definition = &action,
                               .field = field_name(skill.name(), action.name),
                               .tool = tool_name(skill.name(), action.name)});
    }
  }
  settle_clashes(catalogue, &ServedAction::field, "GraphQL field", own_fields);
  settle_clashes(catalogue, &ServedAction::tool, "MCP tool", own_tools);
  return catalogue;
}

Catalogue part_for(const Caller& caller, const Catalogue& whole) {
  Catalogue part{.generation = whole.generation, .grants = join(caller.grants, " ")};
  if (caller.is_owner()) part.problems = whole.problems;
  for (ServedSkill skill : whole.skills) {
    std::erase_if(skill.actions,
                  [&](auto& action) { return !caller.may_call(skill.name(), action.definition->name); });
    if (!skill.actions.empty() || caller.may_use_all_of(skill.name()))
      part.skills.push_back(std::move(skill));
  }
  return part;
}

}  // namespace hone::gateway
