#include "lint/check.hpp"
#include "lint/misspelling.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const YamlEntry& field : check.fields()) {
    const std::string& key = field.key.text;
    if (is_one_of(key, known_keys()) || key_meant_by(key, check.skill)) continue;
    check.report({.range = field.key.range,
                  .message = formatted("no host is known to read the key `{}`", shortened(key)),
                  .hint = "move it under `metadata`",
                  .flaw = Flaw::key_beyond_specification,
                  .level = is_one_of(key, check.settings.allowed_keys) ? Level::off : Level::warn});
  }
}

}  // namespace

extern const Rule frontmatter_unknown_key = {
    .id = "frontmatter-unknown-key",
    .kind = Kind::spec,
    .level = Level::warn,
    .summary = "A key that no host is known to read",
    .explanation = R"md(
Most hosts ignore a key that they do not know; claude.ai and the Claude API refuse the skill. Keys of your own belong
under `metadata`. Keys that some host does read are left to `frontmatter-host-key`.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
