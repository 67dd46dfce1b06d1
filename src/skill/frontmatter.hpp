#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/yaml.hpp"

namespace hone {

// A value that is not valid YAML only because it lacks quotes, as in `description: Use when: asked`.
struct UnquotedValue {
  std::string key;
  Range range;
  std::string text;  // What its author plainly meant.
};

// The YAML at the top of a SKILL.md, read as leniently as hosts read it. Offsets are into the whole file.
struct Frontmatter {
  enum class State : uint8_t { missing, unclosed, invalid, parsed };

  State state = State::missing;
  Range opening;  // The two `---` lines, without their line ends.
  Range closing;
  size_t body_begin = 0;
  YamlNode root;
  std::optional<YamlProblem> problem;  // For State::invalid.
  std::vector<UnquotedValue> unquoted;

  // Whether `root` is a map of fields, if only an empty one.
  bool has_fields() const { return state == State::parsed && (root.is_map() || root.is_null()); }
};

// Takes a byte order mark, CRLF, blank lines before the first `---`, and values that lack quotes.
Frontmatter parse_frontmatter(std::string_view source);

}  // namespace hone
