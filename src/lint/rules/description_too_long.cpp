#include "lint/check.hpp"
#include "skill/name.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* description = check.text_field("description");
  const size_t length = character_count(check.skill.description);
  if (description == nullptr || length <= longest_description) return;
  check.report(
      {.range = description->range,
       .message =
           formatted("the description has {} characters; the limit is {}", length, longest_description),
       .hint = formatted("move at least {} to the body", counted(length - longest_description, "character")),
       .flaw = Flaw::description_too_long});
}

}  // namespace

extern const Rule description_too_long = {
    .id = "description-too-long",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A description of over 1,024 characters",
    .explanation = R"md(
The limit counts characters, not bytes. Claude Code and Codex cut a longer description; other hosts drop the skill.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
