#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const YamlNode* description = check.text_field("description");
  if (description == nullptr || description->text.find_first_of("<>") == std::string::npos) return;
  // The `>` that opens a folded block is not part of the text.
  const size_t from = description->range.begin + (description->style == YamlNode::Style::block ? 1 : 0);
  const size_t offset = std::min(check.skill.source.find_first_of("<>", from), description->range.end);
  check.report({.range = {.begin = offset, .end = offset + 1},
                .message = "the description has an angle bracket",
                .hint = "say it in words, or write a placeholder in capitals",
                .flaw = Flaw::markup_in_description});
}

}  // namespace

extern const Rule description_markup = {
    .id = "description-markup",
    .kind = Kind::host,
    .level = Level::info,
    .summary = "Angle brackets in the description",
    .explanation = R"md(
claude.ai and the Claude API refuse anything like an XML tag in a description, and Anthropic's packer refuses any `<`
or `>`. VS Code removes such tags, and Claude Code escapes them.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
