#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

bool is_read_by_host(std::string_view collection) {
  const std::string_view parent = parent_of(collection);
  return base_name(parent).starts_with('.') || is_file(formatted("{}/.claude-plugin/plugin.json", parent));
}

void check_skill(Check& check) {
  const SkillLocation& location = check.skill.location;
  const Surroundings& around = *location.surroundings;
  const std::string_view parent = parent_of(location.folder);
  if (!around.outer_skill.empty()) {
    check.report(
        {.range = check.first_line(),
         .message = formatted("this skill lies inside the skill `{}`", base_name(around.outer_skill)),
         .hint = "move it beside that skill; if it is only a reference, give the file another name",
         .flaw = Flaw::nested_skill});
  } else if (around.is_skills_folder && !location.is_loose && parent.size() > around.collection.size()) {
    check.report(
        {.range = check.first_line(),
         .message = formatted("the category folder `{}` puts this skill too deep for some hosts",
                              parent.substr(around.collection.size() + 1)),
         .hint = formatted("move it to {}/{}", base_name(around.collection), base_name(location.folder)),
         .flaw = Flaw::category_folder,
         .level = is_read_by_host(around.collection) ? Level::warn : Level::info});
  }
}

}  // namespace

extern const Rule skill_depth = {
    .id = "skill-depth",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A skill in a category folder, or inside another skill",
    .explanation = R"md(
Several hosts look only at `skills/NAME/SKILL.md`. A category folder is a warning where a host reads the folder
as it is, such as `.claude/skills`, and a note elsewhere, since installers flatten it.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
