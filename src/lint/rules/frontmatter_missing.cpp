#include "lint/check.hpp"
#include "support/regex.hpp"

namespace hone::lint::rules {
namespace {

constexpr std::string_view add_frontmatter =
    "start the file with `---`, `name: ...`, `description: ...` and `---`";

Finding why_missing(const Check& check) {
  const std::string_view source = check.skill.source;
  if (trim(check.skill.body()).empty())
    return {.message = "the file is empty", .hint = std::string(add_frontmatter)};
  if (source.starts_with("---\r") && !contains(source, "\n")) {
    return {.message = "lines end in a lone CR, so the file is one line",
            .hint = "save it with LF line endings"};
  }
  static const Regex later(R"(^(---)[ \t]*\r?\n(?:name|description):)");
  if (const auto match = later.find(source.substr(0, 2000))) {
    return {.range = match->groups[0],
            .message = "the frontmatter is not at the top of the file",
            .hint = "move what stands above it to below the closing `---`"};
  }
  return {.range = check.first_line(),
          .message = "the file has no frontmatter",
          .hint = std::string(add_frontmatter)};
}

void check_skill(Check& check) {
  const Frontmatter& frontmatter = check.skill.frontmatter;
  if (frontmatter.state == Frontmatter::State::missing) {
    Finding finding = why_missing(check);
    finding.flaw = Flaw::no_frontmatter;
    check.report(std::move(finding));
  } else if (frontmatter.state == Frontmatter::State::unclosed) {
    check.report({.range = frontmatter.opening,
                  .message = "the frontmatter is never closed",
                  .hint = "add a line of just `---` after its last field",
                  .flaw = Flaw::no_frontmatter});
  }
}

}  // namespace

extern const Rule frontmatter_missing = {
    .id = "frontmatter-missing",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "No frontmatter, or frontmatter that is never closed",
    .explanation = R"md(
A SKILL.md starts with `---`, then YAML with at least a name and a description, then `---` again.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
