#include "lint/check.hpp"
#include "lint/misspelling.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const YamlEntry& field : check.fields()) {
    const auto meant = key_meant_by(field.key.text, check.skill);
    if (!meant) continue;
    check.report(
        {.range = field.key.range,
         .message = formatted("`{}` is ignored; did you mean `{}`?", field.key.text, *meant),
         .hint = formatted("rename it to `{}`", *meant),
         .flaw = Flaw::key_beyond_specification,
         .level = is_one_of(field.key.text, check.settings.allowed_keys) ? Level::off : Level::warn});
  }
}

}  // namespace

extern const Rule frontmatter_misspelt_key = {
    .id = "frontmatter-misspelt-key",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A key that is nearly one that hosts read",
    .explanation = R"md(
Hosts ignore it without a word, so the setting has no effect. `--fix` leaves it, because mending it changes what the
skill does.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
