#include "lint/required_field.hpp"

namespace hone::lint {

void require_text(Check& check, std::string_view key, Flaw flaw, std::string hint) {
  if (!check.skill.frontmatter.has_fields() || check.text_field(key) != nullptr) return;
  Finding finding{.range = check.skill.frontmatter.opening,
                  .message = formatted("the frontmatter has no `{}`", key),
                  .hint = std::move(hint),
                  .flaw = flaw};
  const YamlEntry* field = check.skill.field(key);
  if (field != nullptr && (field->value.is_null() || field->value.is_string())) {
    finding.range = field->key.range;
    finding.message = formatted("`{}` is empty", key);
  } else if (field != nullptr) {
    finding.range = field->value.range;
    finding.message =
        formatted("`{}` must be text, but YAML reads this as {}", key, field->value.type_in_words());
    finding.hint = "put the whole value in quotes";
  }
  check.report(std::move(finding));
}

}  // namespace hone::lint
