#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "action/load.hpp"
#include "gateway/tokens.hpp"
#include "skill/skill.hpp"

namespace hone::gateway {

struct ServedAction {
  const action::Action* definition = nullptr;  // It belongs to its skill's `code`.
  std::string field;                           // Its name in GraphQL,
  std::string tool;                            // and in MCP.
};

// It has either code or instructions.
struct ServedSkill {
  action::SkillPointer code;
  std::shared_ptr<const Skill> instructions;
  std::vector<ServedAction> actions;

  const std::string& name() const { return code ? code->manifest.name : instructions->name; }
  const std::string& description() const {
    return code ? code->manifest.description : instructions->description;
  }
  const std::string& title() const {
    return code && !code->manifest.title.empty() ? code->manifest.title : name();
  }
  std::string_view doc() const { return code ? code->manifest.doc : instructions->body(); }
  const std::string& source() const { return code ? code->source : instructions->location.file; }
  // Null if there is none.
  const ServedAction* find_action(std::string_view name) const;
};

// Something that the owner should mend.
struct Problem {
  std::string skill;  // Empty unless it concerns one that is being served.
  std::string message;

  bool operator==(const Problem&) const = default;
};

// The skills as they were at one moment. A request keeps the catalogue that it began with.
struct Catalogue {
  // Two that agree in these have the same skills and actions.
  size_t generation = 0;
  std::string grants;

  std::vector<ServedSkill> skills;  // In order of name.
  std::vector<Problem> problems;

  const ServedSkill* find(std::string_view name) const;
};

using CataloguePointer = std::shared_ptr<const Catalogue>;

// Lists the skills' actions and names them. Of skills with one name it keeps the first. Each clash is a
// problem.
Catalogue make_catalogue(size_t generation, std::vector<ServedSkill> skills, std::vector<Problem> problems);

// Every endpoint works from this alone, so what a token does not allow does not exist for its holder.
Catalogue part_for(const Caller& caller, const Catalogue& whole);

}  // namespace hone::gateway
