#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* description = check.text_field("description");
  if (description == nullptr || !check.skill.is_offered_to_model() ||
      check.text_field("when_to_use") != nullptr)
    return;
  if (mentions_any(description->text, check.settings.trigger_hints)) return;
  check.report({.range = description->range,
                .message = "the description has no phrase such as \"Use when\"",
                .hint = "name the requests it is for"});
}

}  // namespace

extern const Rule description_trigger = {
    .id = "description-trigger",
    .kind = Kind::advice,
    .level = Level::info,
    .summary = "A description that does not say when to use the skill",
    .explanation = R"md(
Models activate a skill more reliably when its description names the requests that it is for. A `when_to_use` field
counts, and a skill that only the user may start needs neither.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
