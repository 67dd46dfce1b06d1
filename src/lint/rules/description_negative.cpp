#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* description = check.text_field("description");
  if (description == nullptr || !check.skill.is_offered_to_model()) return;
  if (mentions_any(description->text, check.settings.negative_hints)) return;
  check.report({.range = description->range,
                .message = "the description has no phrase such as \"Not for\"",
                .hint = "name a near miss"});
}

}  // namespace

extern const Rule description_negative = {
    .id = "description-negative",
    .kind = Kind::advice,
    .level = Level::info,
    .summary = "A description that does not say what the skill is not for",
    .explanation = R"md(
Naming a near miss keeps a model from activating the skill for requests that only sound alike.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
