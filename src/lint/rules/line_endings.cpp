#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const Range opening = check.skill.frontmatter.opening;
  if (opening.size() == 0 || !std::string_view(check.skill.source).substr(opening.end).starts_with("\r\n"))
    return;
  check.report({.range = opening,
                .message = "lines end in CRLF, which some older hosts do not take around `---`",
                .hint = "save the file with LF line endings"});
}

}  // namespace

extern const Rule line_endings = {
    .id = "line-endings",
    .kind = Kind::host,
    .level = Level::info,
    .summary = "CRLF line endings in the frontmatter",
    .explanation = R"md(
Today's hosts take CRLF, as far as is known; Qwen Code once did not. `--fix` leaves line endings alone, because git
may be converting them: put `*.md text eol=lf` in `.gitattributes`.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
