#include "lint/misspelling.hpp"

#include "skill/hosts.hpp"

namespace hone::lint {

std::optional<std::string_view> key_meant_by(std::string_view key, const Skill& skill) {
  // Words in their own right, which happen to lie one letter from a known key.
  if (is_one_of(key, known_keys()) ||
      is_one_of(key, {"mode", "models", "agents", "content", "icons", "colors", "date"})) {
    return std::nullopt;
  }
  const std::string with_hyphens = replace_all(key, "_", "-");
  auto meant = closest_match(key, known_keys());
  if (!meant) meant = closest_match(with_hyphens, known_keys());
  return meant && skill.field(*meant) == nullptr ? meant : std::nullopt;
}

}  // namespace hone::lint
