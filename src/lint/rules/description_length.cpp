#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* description = check.text_field("description");
  const std::string& text = check.skill.description;
  const size_t minimum = check.settings.description_minimum;
  if (description == nullptr || character_count(text) >= minimum || display_width(text) >= minimum) return;
  check.report({.range = description->range,
                .message = formatted("the description has only {}; aim for {} or more",
                                     counted(character_count(text), "character"), minimum),
                .hint = "say what the skill does, and which requests should lead to it"});
}

}  // namespace

extern const Rule description_length = {
    .id = "description-length",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A description too short to choose the skill by",
    .explanation = R"md(
A model picks a skill from its description alone. Say what it does and when to use it. Chinese, Japanese and Korean
characters count double, as each says about as much as two or three letters.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
