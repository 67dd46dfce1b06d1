#include <map>

#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

// The whole line, if it holds just this entry, with no comment to lose.
std::optional<Edit> removal_of(const YamlEntry& entry, std::string_view source) {
  const Range line = line_around(source, entry.key.range.begin);
  const Range written = {.begin = entry.key.range.begin, .end = entry.value.range.end};
  if (trim(line.in(source)) != written.in(source)) return std::nullopt;
  return Edit{.range = {.begin = line.begin, .end = next_line(source, line.begin)}};
}

// Quotes make no difference, as another mend may be about to add them. An anchor does: something refers to
// it.
bool says_the_same(const YamlNode& later, const YamlNode& earlier, std::string_view source) {
  const auto text_of = [&](const YamlNode& node) {
    return node.is_string() ? std::string_view(node.text) : node.range.in(source);
  };
  return text_of(later) == text_of(earlier) && !contains(later.range.in(source), "&");
}

void check_node(Check& check, const YamlNode& node) {
  std::map<std::string_view, const YamlNode*> seen;
  for (const YamlEntry& entry : node.entries) {
    const auto [earlier, is_new] = seen.try_emplace(entry.key.text, &entry.value);
    if (!is_new) {
      const YamlNode& previous = *std::exchange(earlier->second, &entry.value);
      const bool is_same =
          node.style == YamlNode::Style::block && says_the_same(entry.value, previous, check.skill.source);
      check.report({.range = entry.key.range,
                    .message = formatted("`{}` is set twice", shortened(entry.key.text)),
                    .hint = "keep one",
                    .flaw = Flaw::duplicate_key,
                    .fix = is_same ? removal_of(entry, check.skill.source) : std::nullopt});
    }
    check_node(check, entry.value);
  }
  for (const YamlNode& item : node.items) check_node(check, item);
}

void check_skill(Check& check) {
  check_node(check, check.skill.frontmatter.root);
}

}  // namespace

extern const Rule frontmatter_duplicate_key = {
    .id = "frontmatter-duplicate-key",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A key that is set twice",
    .explanation = R"md(
YAML forbids it. Some hosts drop the skill and others keep the last value. `--fix` removes a line that only repeats
an earlier one.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
