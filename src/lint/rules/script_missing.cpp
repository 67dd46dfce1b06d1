#include "lint/check.hpp"
#include "lint/findings.hpp"
#include "support/regex.hpp"

namespace hone::lint::rules {
namespace {

// A skill that lives in a project may well run that project's scripts.
bool exists_above(const std::string& folder, const std::string& path) {
  for (std::string_view above = parent_of(folder); above != "/"; above = parent_of(above)) {
    if (is_file(formatted("{}/{}", above, path))) return true;
    if (is_taken(formatted("{}/.git", above))) break;
  }
  return false;
}

bool names_a_repository(std::string_view body) {
  return contains(body, "git clone") || contains(body, "github.com/");
}

bool is_run(std::string_view before) {
  static const Regex runner(
      R"((?:\b(?:python[\d.]*|node|bash|sh|zsh|tsx|ts-node|bun|deno run|uv run|ruby|perl|pwsh|source)(?: +-[\w-]+)* +["']?)"
      R"(|(?:^|\$ |&& )[ \t]*+`?(?=\./)|(?i:run|execute):? `?)(?:\./)?\z)");
  return runner.matches(before);
}

void check_path(Check& check, Range range, bool is_surely_own, size_t& missing) {
  const std::string path(range.in(check.skill.source));
  const auto spelling = check.files().spelling_of(path);
  if (spelling == path || check.is_built(path) || contains(path, "..")) return;
  if (spelling) {
    check.report({.range = range,
                  .message = formatted("`{}` differs from the file in letter case", path),
                  .hint = formatted("write `{}`", *spelling),
                  .fix = Edit{.range = range, .replacement = *spelling}});
    return;
  }
  if (missing > most_findings_of_a_rule) return;
  const size_t from = range.begin - std::min<size_t>(range.begin, 60);
  const std::string_view before = std::string_view(check.skill.source).substr(from, range.begin - from);
  if (!is_surely_own && (!is_run(before) || exists_above(check.skill.location.folder, path))) return;
  ++missing;
  const auto meant = check.files().likely_meant(path);
  const bool may_be_elsewhere =
      !is_surely_own && !check.files().spelling_of("scripts") && names_a_repository(check.skill.body());
  check.report({.range = range,
                .message = formatted("`{}` does not exist in the skill", path),
                .hint = meant ? formatted("did you mean `{}`?", *meant) : "add the file, or correct the path",
                .level = may_be_elsewhere ? Level::info : Level::warn});
}

void check_skill(Check& check) {
  const std::string_view body = check.skill.body();
  if (!contains(body, "cripts/") && !contains(body, "baseDir}") && !contains(body, "SKILL_DIR}")) return;
  static const Regex path(
      R"re((?:(\{baseDir\}|\{CLAUDE_SKILL_DIR\})"?/|(?<![\w/.}>(-])(?:\./)?(?=[sS]cripts/)))re"
      R"(((?:[\w.-]++/){0,8}+[\w-]++(?:\.[\w-]++){1,4}+)(?![/*{<\[]))");
  size_t missing = 0;
  for (size_t from = check.skill.frontmatter.body_begin;
       const auto match = path.find(check.skill.source, from);) {
    check_path(check, match->groups[1], match->groups[0].size() > 0, missing);
    from = match->range.end;
  }
}

}  // namespace

extern const Rule script_missing = {
    .id = "script-missing",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A command that runs a script the skill does not have",
    .explanation = R"md(
Looks at `scripts/...` paths that a command runs, and at any path after `${CLAUDE_SKILL_DIR}/` or `{baseDir}/`. A path
that exists in the repository around the skill is not reported, and it is only a note in a skill that has no
`scripts/` and names some other repository. `--fix` mends wrong letter case.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
