#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const size_t lines = check.body_lines();
  const Settings& settings = check.settings;
  if (lines <= settings.body_lines_warn || lines > settings.body_lines_fail) return;
  check.report({.range = check.body_line(settings.body_lines_warn + 1),
                .message = formatted("the body has {} lines, close to the limit of {}", lines,
                                     settings.body_lines_fail),
                .hint = "move details to files in references/, and link to them"});
}

}  // namespace

extern const Rule body_line_soft = {
    .id = "body-line-soft",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A body of over 400 lines",
    .explanation = R"md(
An early warning for `body-line-limit`. It is quiet once that limit is passed.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
