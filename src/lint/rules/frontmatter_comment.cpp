#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  const std::string_view source = check.skill.source;
  for (const auto& [key, value] : check.fields()) {
    if (!is_one_of(key.text, {"description", "when_to_use", "argument-hint", "compatibility"})) continue;
    if (value.style != YamlNode::Style::plain || !value.is_string()) continue;
    if (const std::string_view written = value.range.in(source);
        written.starts_with('!') && !written.starts_with("!!")) {
      check.report({.range = range_of(written.substr(0, written.find(' ')), source),
                    .message = formatted("`{}` loses its first word: `!` starts a YAML tag", key.text),
                    .hint = "put the whole value in quotes"});
    }
    const size_t line_end = std::max(value.range.end, line_around(source, value.range.end).end);
    const std::string_view comment = trim(source.substr(value.range.end, line_end - value.range.end));
    if (!comment.starts_with('#') || contains(comment, "hone-ignore")) continue;
    const bool is_finished = std::string_view(".!?").find(value.text.back()) != std::string_view::npos;
    if (comment.starts_with("# ") && (is_finished || key.text != "description")) continue;
    check.report({.range = range_of(comment, source),
                  .message = formatted("`{}` is cut short here: ` #` starts a YAML comment", key.text),
                  .hint = "put the whole value in quotes, or move the comment to a line of its own"});
  }
}

}  // namespace

extern const Rule frontmatter_comment = {
    .id = "frontmatter-comment",
    .kind = Kind::host,
    .level = Level::warn,
    .summary = "A description cut short by `#`",
    .explanation = R"md(
In YAML a space and `#` start a comment, so the skill loads with the rest of its description missing. `--fix` cannot
know whether a comment was meant. One after a finished sentence, with a space after the `#`, is taken as meant.

```yaml
description: Post to the #releases channel    # read as "Post to the"
description: "Post to the #releases channel"
```
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
