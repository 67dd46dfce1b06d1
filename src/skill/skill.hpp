#pragma once

#include <optional>
#include <string>

#include "skill/frontmatter.hpp"
#include "skill/location.hpp"

namespace hone {

inline constexpr size_t largest_skill_file = 2'000'000;

struct Unreadable {
  size_t offset = 0;
  std::string cause;
  std::string hint;
};

// A SKILL.md, read as leniently as hosts read it. Lint says what is wrong with one.
struct Skill {
  SkillLocation location;
  std::string source;
  std::optional<Unreadable> unreadable;
  Frontmatter frontmatter;
  std::string name;  // These two are empty if absent, and trimmed.
  std::string description;

  std::string_view body() const { return std::string_view(source).substr(frontmatter.body_begin); }
  const YamlEntry* field(std::string_view key) const { return frontmatter.root.find(key); }
  // False if only the user may start it.
  bool is_offered_to_model() const;
  // Whether it has TypeScript for hone to bundle.
  bool has_entry() const;
};

// Never throws for what the file holds, or for not being able to read it.
Skill load_skill(const SkillLocation& location);
Skill parse_skill(const SkillLocation& location, std::string source);

}  // namespace hone
