#include "lint/misspelling.hpp"

#include "skill/hosts.hpp"

namespace hone::lint {

std::optional<std::string_view> key_meant_by(std::string_view key, const Skill& skill) {
  // Words in their own right, which happen to lie one letter from a known key.
  if (is_one_of(key, known_keys()) ||
      is_one_of(key, {"mode", "models", "agents", "content", "icons", "colors", "trigger"})) {
    return std::nullopt;
  }
  const auto meant = closest_match(key, known_keys());
  // Looking for each among very many keys would take quadratic time.
  constexpr size_t most_keys = 200;
  return meant && skill.frontmatter.root.entries.size() <= most_keys && skill.field(*meant) == nullptr
             ? meant
             : std::nullopt;
}

}  // namespace hone::lint
