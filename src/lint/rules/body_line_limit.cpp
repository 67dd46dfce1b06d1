#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const size_t lines = check.body_lines();
  const size_t limit = check.settings.body_lines_fail;
  if (lines <= limit) return;
  check.report({.range = check.body_line(limit + 1),
                .message = formatted("the body has {} lines; the limit is {}", lines, limit),
                .hint = "move details to files in references/, and link to them"});
}

}  // namespace

extern const Rule body_line_limit = {
    .id = "body-line-limit",
    .kind = Kind::advice,
    .level = Level::error,
    .summary = "A body of over 500 lines",
    .explanation = R"md(
The whole body enters the model's context whenever the skill is used. The specification advises under 500 lines, with
the rest in files that are read on demand.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
