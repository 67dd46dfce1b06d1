#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_values(Check& check, const YamlNode& metadata) {
  for (const auto& [key, value] : metadata.entries) {
    if (value.is_string()) continue;
    const bool is_number = value.type == YamlNode::Type::number;
    Finding finding{
        .range = value.is_null() ? key.range : value.range,
        .message = formatted("`metadata.{}` is {}, not text", shortened(key.text), value.type_in_words()),
        .hint = "write it as text, in quotes",
        .flaw = Flaw::type_beyond_specification,
        .level = is_number ? Level::info : Level::off};
    if (is_number && value.range.in(check.skill.source) == value.text) {
      finding.fix = Edit{.range = value.range, .replacement = yaml_quoted(value.text)};
    }
    check.report(std::move(finding));
  }
}

void check_skill(Check& check) {
  const YamlEntry* metadata = check.skill.field("metadata");
  if (metadata == nullptr || metadata->value.is_null()) return;
  if (metadata->value.is_map()) return check_values(check, metadata->value);
  check.report(
      {.range = metadata->value.range,
       .message = formatted("`metadata` must be a map, but it is {}", metadata->value.type_in_words()),
       .hint = "write indented `key: value` lines below it",
       .flaw = Flaw::metadata_not_map});
}

}  // namespace

extern const Rule metadata_type = {
    .id = "metadata-type",
    .kind = Kind::spec,
    .level = Level::warn,
    .summary = "A `metadata` that is not a map of texts",
    .explanation = R"md(
Codex drops a skill whose `metadata` is not a map. Numbers in it are a note, since YAML reads `version: 1.10` as 1.1,
and `--fix` quotes them. Some tools keep lists, maps and booleans there, so those are errors only under
`--target spec`.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
