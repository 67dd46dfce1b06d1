#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlEntry* field = check.skill.field("description");
  if (field == nullptr || !field->value.is_string() || field->value.style == YamlNode::Style::block) return;
  const Range written = {.begin = field->key.range.begin, .end = field->value.range.end};
  if (!contains(written.in(check.skill.source), "\n")) return;
  check.report({.range = field->value.range,
                .message = "the description is wrapped over several lines, which some older hosts misread",
                .hint = "keep it on the line of `description:`"});
}

}  // namespace

extern const Rule description_wrapped = {
    .id = "description-wrapped",
    .kind = Kind::host,
    .level = Level::info,
    .summary = "A plain or quoted description that runs over several lines",
    .explanation = R"md(
This is valid YAML, and formatters such as Prettier produce it, but hosts that read frontmatter line by line see only
the first line or nothing. Claude Code did in October 2025.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
