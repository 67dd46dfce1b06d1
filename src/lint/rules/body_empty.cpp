#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  if (!check.skill.frontmatter.has_fields() || !trim(check.skill.body()).empty()) return;
  check.report({.range = check.skill.frontmatter.closing,
                .message = "there are no instructions below the frontmatter",
                .hint = "write what the agent should do"});
}

}  // namespace

extern const Rule body_empty = {
    .id = "body-empty",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A skill with no instructions",
    .explanation = R"md(
When a model activates the skill, it is given the text below the frontmatter.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
