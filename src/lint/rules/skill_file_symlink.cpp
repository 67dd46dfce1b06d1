#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  if (!check.skill.location.file_is_link || check.skill.unreadable) return;
  check.report({.range = check.first_line(),
                .message = "SKILL.md is a symbolic link",
                .hint = "link the whole folder instead, or copy the file",
                .flaw = Flaw::linked_file});
}

}  // namespace

extern const Rule skill_file_symlink = {
    .id = "skill-file-symlink",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A SKILL.md that is a symbolic link",
    .explanation = R"md(
Codex follows a link to a skill's folder but skips a SKILL.md that is itself a link, and claude.ai refuses links
in an upload. `hone build` ships the file that the link leads to.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
