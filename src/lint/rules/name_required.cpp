#include "lint/check.hpp"
#include "lint/required_field.hpp"
#include "skill/name.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  require_text(check, "name", Flaw::no_name,
               formatted("write `name: {}`", slug_of(base_name(check.skill.location.folder))));
}

}  // namespace

extern const Rule name_required = {
    .id = "name-required",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "A missing or empty `name`",
    .explanation = R"md(
The specification requires it. Some hosts use the folder's name instead, and others drop the skill.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
