#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  if (!check.skill.source.starts_with(hone::byte_order_mark)) return;
  const Range mark = {.begin = 0, .end = hone::byte_order_mark.size()};
  check.report({.range = mark,
                .message = "the file starts with a byte order mark (BOM)",
                .hint = "save it as UTF-8 without BOM",
                .flaw = Flaw::byte_order_mark,
                .fix = Edit{.range = mark}});
}

}  // namespace

extern const Rule byte_order_mark = {
    .id = "byte-order-mark",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "An invisible byte order mark before the frontmatter",
    .explanation = R"md(
Windows tools put three bytes before the first `---`, and several hosts then find no frontmatter. Claude Code takes
them from version 2.1.239. `--fix` removes them, and `hone build` does not ship them.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
