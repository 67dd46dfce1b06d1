#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const std::string_view source = check.skill.source;
  const Frontmatter& frontmatter = check.skill.frontmatter;
  if (frontmatter.closing.size() == 0) return;

  const Range before = {.begin = source.starts_with(byte_order_mark) ? byte_order_mark.size() : 0,
                        .end = frontmatter.opening.begin};
  if (before.size() > 0) {
    check.report({.range = frontmatter.opening,
                  .message = "the frontmatter does not start at the first character of the file",
                  .hint = "remove the blank space before `---`",
                  .flaw = Flaw::no_frontmatter,
                  .fix = Edit{.range = before}});
  }
  if (const Range after = {.begin = before.end + 3, .end = frontmatter.opening.end}; after.size() > 0) {
    check.report({.range = after,
                  .message = "blank space follows the opening `---`",
                  .hint = "remove it",
                  .flaw = Flaw::padded_delimiter,
                  .level = Level::warn,
                  .fix = Edit{.range = after}});
  }
  if (trim(frontmatter.closing.in(source)) != "---") {
    check.report({.range = frontmatter.closing,
                  .message = "the line that closes the frontmatter has more than `---`",
                  .hint = "leave just three hyphens on it",
                  .level = Level::warn});
  }
}

}  // namespace

extern const Rule frontmatter_delimiter = {
    .id = "frontmatter-delimiter",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "Blank space before the frontmatter, or text beside its `---`",
    .explanation = R"md(
Hosts want `---` as the very first line, and nothing else on either `---` line. `--fix` removes blank space.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
