#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const YamlEntry& field : check.fields()) {
    const std::string& key = field.key.text;
    if (is_one_of(key, specification_keys()) || !is_one_of(key, known_keys())) continue;
    check.report({.range = field.key.range,
                  .message = formatted("`{}` is not one of the specification's keys", key),
                  .hint = "remove it, or move it under `metadata`",
                  .flaw = Flaw::key_beyond_specification});
  }
}

}  // namespace

extern const Rule frontmatter_host_key = {
    .id = "frontmatter-host-key",
    .kind = Kind::spec,
    .level = Level::off,
    .summary = "A key that some host reads, beyond the specification",
    .explanation = R"md(
Keys such as `argument-hint` and `disable-model-invocation` are normal, so this rule is quiet unless the target
allows only the specification's six keys.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
