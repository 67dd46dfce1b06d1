#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const auto& unreadable = check.skill.unreadable;
  if (!unreadable) return;
  if (!is_taken(check.skill.location.file) && check.skill.has_entry()) {
    check.report({.message = "this skill has no SKILL.md", .hint = "add one, with a name and a description"});
  } else if (!is_folder(check.skill.location.folder) && is_taken(check.skill.location.folder)) {
    check.report({.message = "the skill's folder is a link that leads nowhere",
                  .hint = "mend the link, or remove it"});
  } else if (check.skill.location.file_is_link &&
             status_of(check.skill.location.file).type == FileType::absent) {
    check.report(
        {.message = "SKILL.md is a link that leads nowhere", .hint = "replace the link with the file"});
  } else {
    check.report({.range = {.begin = unreadable->offset, .end = unreadable->offset + 1},
                  .message = unreadable->cause,
                  .hint = unreadable->hint});
  }
}

}  // namespace

extern const Rule skill_file_unreadable = {
    .id = "skill-file-unreadable",
    .kind = Kind::host,
    .level = Level::error,
    .essential = true,
    .summary = "A SKILL.md that is absent, binary, not UTF-8 or huge",
    .explanation = R"md(
Hosts read SKILL.md as UTF-8 text and pass over one that they cannot read. Windows PowerShell 5 writes UTF-16
with `>`. hone itself reads at most 2 MB.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
