#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace hone {

struct YamlEntry;

// A YAML 1.2 value that remembers where it was written. Aliases are expanded and repeated keys are kept.
struct YamlNode {
  enum class Type : uint8_t { null, boolean, number, string, list, map };
  enum class Style : uint8_t { plain, quoted, block, flow };

  Type type = Type::null;
  Style style = Style::plain;
  Range range;
  std::string text;  // Of any scalar, whatever its type.
  std::vector<YamlNode> items;
  std::vector<YamlEntry> entries;

  bool is_string() const { return type == Type::string; }
  bool is_map() const { return type == Type::map; }
  bool is_list() const { return type == Type::list; }
  bool is_null() const { return type == Type::null; }
  // The last entry with this key.
  const YamlEntry* find(std::string_view key) const;
  // "a list", "a number", "empty".
  std::string_view type_in_words() const;
};

struct YamlEntry {
  YamlNode key;
  YamlNode value;
};

struct YamlProblem {
  size_t offset = 0;
  size_t construct_offset =
      0;  // Where the quoted text or flow collection around the problem opens, else `offset`.
  std::string message;
};

struct YamlDocument {
  YamlNode root;
  std::optional<YamlProblem> problem;
};

inline constexpr size_t most_yaml_depth = 64;
inline constexpr size_t most_yaml_nodes = 50'000;

// Parses one document of UTF-8. `base` is added to every offset, for YAML that is part of a larger file.
YamlDocument parse_yaml(std::string_view text, size_t base = 0);

// The text as a quoted YAML scalar on one line.
std::string yaml_quoted(std::string_view text);

}  // namespace hone
