#include "lint/check.hpp"
#include "skill/name.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* name = check.text_field("name");
  const std::string_view folder = base_name(check.skill.location.folder);
  if (name == nullptr || check.skill.location.is_loose || check.skill.name == folder) return;
  check.report(
      {.range = name->range,
       .message = formatted("the name is `{}`, but the folder is `{}`", shortened(check.skill.name), folder),
       .hint = name_problem(folder) ? formatted("rename the folder to `{}`", slug_of(check.skill.name))
                                    : formatted("write `name: {}`, or rename the folder", folder),
       .flaw = Flaw::name_unlike_folder});
}

}  // namespace

extern const Rule name_matches_dir = {
    .id = "name-matches-dir",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A name that differs from its folder's",
    .explanation = R"md(
The specification requires the two to be equal. Hosts disagree on which one they use when they are not, and uploads
are refused.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
