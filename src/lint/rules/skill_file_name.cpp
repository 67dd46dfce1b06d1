#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const SkillLocation& location = check.skill.location;
  const std::string_view name = base_name(location.file);
  if (name == skill_file_name) return;
  const std::string_view stem = name.substr(0, name.rfind('.'));
  check.report({.range = check.first_line(),
                .message = location.is_loose
                               ? formatted("`{}` has no folder of its own, so hosts do not see it", name)
                               : formatted("the file is named `{}`, not `SKILL.md`", name),
                .hint = location.is_loose ? formatted("move it to {}/SKILL.md", stem)
                                          : formatted("rename it: git mv {} SKILL.md", name),
                .flaw = Flaw::file_name});
}

}  // namespace

extern const Rule skill_file_name = {
    .id = "skill-file-name",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "A skill whose file is not NAME/SKILL.md",
    .explanation = R"md(
Hosts look for a folder that holds a file named exactly `SKILL.md`. `skill.md` works on macOS and Windows and not
on Linux, and `skills/name.md` works nowhere.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
