#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const auto& [key, value] : check.fields()) {
    if (key.text != "argument-hint" || !(value.is_list() || value.is_map())) continue;
    const std::string_view written = value.range.in(check.skill.source);
    Finding finding{.range = value.range,
                    .message = formatted("`argument-hint` is {}, not text", value.type_in_words()),
                    .hint = "put the whole value in quotes",
                    .flaw = Flaw::hint_not_text};
    if (written.starts_with('[') && !contains(written, "\n")) {
      finding.fix = Edit{.range = value.range, .replacement = yaml_quoted(written)};
    }
    check.report(std::move(finding));
  }
}

}  // namespace

extern const Rule argument_hint = {
    .id = "argument-hint",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "An `argument-hint` that YAML reads as a list",
    .explanation = R"md(
`argument-hint: [file]` is a list of one item. Claude Code makes text of it; Copilot CLI drops the skill. `--fix` adds
the quotes.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
