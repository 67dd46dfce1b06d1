#include "lint/check.hpp"
#include "skill/name.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* name = check.text_field("name");
  const auto problem = name != nullptr ? name_problem(check.skill.name) : std::nullopt;
  if (!problem) return;
  const std::string_view folder = base_name(check.skill.location.folder);
  const std::string better = name_problem(folder) ? slug_of(check.skill.name) : std::string(folder);
  check.report(
      {.range = name->range,
       .message = formatted("the name `{}` {}", shortened(check.skill.name), *problem),
       .hint = better.empty() ? "use only a-z, 0-9 and hyphens" : formatted("write `name: {}`", better),
       .flaw =
           character_count(check.skill.name) > longest_name ? Flaw::name_too_long : Flaw::name_characters});
}

}  // namespace

extern const Rule name_format = {
    .id = "name-format",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "A name that the specification does not allow",
    .explanation = R"md(
A name has 1 to 64 characters from `a-z`, `0-9` and `-`, with no hyphen first, last or doubled. `--fix` leaves it,
because people and other skills call the skill by its name.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
