#include "lint/check.hpp"
#include "support/regex.hpp"

namespace hone::lint::rules {
namespace {

// A lost line break, as in "...tables.license: MIT". Quoting would make that key a part of the text.
std::optional<std::string_view> joined_key(std::string_view written) {
  static const Regex key(
      R"((?:[!?\x80-\xFF]|\w{3}\.(?=license|version|author|name|description|metadata))([a-z][a-z_-]++): )");
  const auto match = key.find(written);
  return match ? std::optional(match->groups[0].in(written)) : std::nullopt;
}

void check_skill(Check& check) {
  const std::string_view source = check.skill.source;
  for (const UnquotedValue& value : check.skill.frontmatter.unquoted) {
    const std::string_view written = value.range.in(source);
    Finding finding{.range = {.begin = value.range.begin, .end = value.range.begin + 1},
                    .hint = "put the whole value in quotes",
                    .fix = Edit{.range = value.range, .replacement = yaml_quoted(value.text)}};
    static const Regex colon(R"(:(?:\s|\z))");
    const auto match = colon.find(written);
    if (written.starts_with('"') || written.starts_with('\'')) {
      finding.range = value.range;
      finding.message = formatted("invalid YAML: `{}` has quotes inside its quotes", value.key);
      finding.hint = "use the other kind of quotes around it";
      finding.flaw = Flaw::invalid_yaml;
    } else if (std::string_view("[{@`*&!%,]}").find(written[0]) != std::string_view::npos || !match) {
      finding.message =
          formatted("invalid YAML: `{}` starts with `{}` and is not in quotes", value.key, written[0]);
      finding.flaw = Flaw::unquoted_symbol;
    } else {
      finding.range = {.begin = value.range.begin + match->range.begin,
                       .end = value.range.begin + match->range.end};
      finding.message = formatted("invalid YAML: `{}` has a colon and is not in quotes", value.key);
      // Hosts that repair this do so only on the key's own line.
      finding.flaw = contains(written, "\n") ? Flaw::invalid_yaml : Flaw::unquoted_colon;
    }
    if (const auto key = joined_key(written)) {
      finding = {
          .range = range_of(*key, source),
          .message = formatted("invalid YAML: the key `{}` is joined to the end of `{}`", *key, value.key),
          .hint = "put it on a line of its own",
          .flaw = Flaw::invalid_yaml};
    }
    if (check.skill.frontmatter.problem) finding.fix.reset();
    check.report(std::move(finding));
  }
}

}  // namespace

extern const Rule frontmatter_unquoted = {
    .id = "frontmatter-unquoted",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A value that is invalid YAML for lack of quotes",
    .explanation = R"md(
The commonest reason that a skill does not load. In YAML, plain text cannot hold a colon followed by a space, and
cannot start with `[`, `{`, `@`, `*` or a backtick. Some hosts repair this and others drop the skill. `--fix` adds
the quotes.

```yaml
description: Use when: the user has a PDF    # wrong
description: "Use when: the user has a PDF"  # right
```
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
