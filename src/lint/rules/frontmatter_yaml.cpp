#include "lint/check.hpp"
#include "support/regex.hpp"

namespace hone::lint::rules {
namespace {

std::string mend_for(std::string_view line, std::string_view problem) {
  static const Regex joined_key(R"(\S["'.]?[a-z_-]{3,}+: )");
  const size_t text_begin = line.find_first_not_of(" \t");
  if (contains(line.substr(0, text_begin), "\t")) return "indent with spaces, not tabs";
  if (problem.starts_with("this is")) return "type it again, as plain ASCII";
  if (contains(problem, "escape"))
    return "use single quotes around text with backslashes, or double each one";
  if (contains(problem, "end of stream")) return "close the quote";
  if (contains(problem, "expected ':'"))
    return "write `key: value`, or indent a line that continues the one above; if this is the body, close "
           "the frontmatter with `---` above it";
  if (contains(problem, "over ")) return "keep the frontmatter to plain fields";
  if (contains(problem, "expected key") && joined_key.matches(line))
    return "put each key on a line of its own";
  return "start each key at the left margin, and put quotes around text with `: `, `#` or brackets";
}

void check_skill(Check& check) {
  const std::string_view source = check.skill.source;
  const Frontmatter& frontmatter = check.skill.frontmatter;
  if (const auto& problem = frontmatter.problem) {
    // An unclosed quote or bracket is noticed only later, but it is mended where it opens.
    const bool is_later = line_around(source, problem->offset).begin > problem->construct_offset;
    const size_t offset = is_later ? problem->construct_offset : problem->offset;
    const Range line = line_around(source, offset);
    check.report({.range = {.begin = offset, .end = std::max(offset, line.end)},
                  .message = "invalid YAML: " + problem->message,
                  .hint = mend_for(line.in(source), problem->message),
                  .flaw = Flaw::invalid_yaml});
  } else if (frontmatter.state == Frontmatter::State::parsed && !frontmatter.has_fields()) {
    check.report(
        {.range = frontmatter.root.range,
         .message = formatted("the frontmatter is {}, not a map of fields", frontmatter.root.type_in_words()),
         .hint = "write `name: ...` and `description: ...`, with a space after each colon",
         .flaw = Flaw::invalid_yaml});
  }
}

}  // namespace

extern const Rule frontmatter_yaml = {
    .id = "frontmatter-yaml",
    .kind = Kind::spec,
    .level = Level::error,
    .essential = true,
    .summary = "Frontmatter that is not a YAML map",
    .explanation = R"md(
Most hosts drop a skill whose YAML they cannot read. Claude Code loads it with no fields, so the model never learns
what it is for. hone reads at most 50,000 values, counting those that aliases repeat, nested at most 64 deep.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
