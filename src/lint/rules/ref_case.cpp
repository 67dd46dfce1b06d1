#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const auto& [link, target] : check.links()) {
    const auto spelling = target.path.empty() ? std::nullopt : check.files().spelling_of(target.path);
    const bool has_backslash = contains(link->target, "\\");
    if (!spelling || (*spelling == target.path && !has_backslash)) continue;
    Finding finding{
        .range = link->range,
        .message = formatted("`{}` {}", shortened(link->target),
                             has_backslash ? "has backslashes" : "differs from the file in letter case"),
        .hint = formatted("write `{}`", *spelling)};
    const std::string written = replace_all(link->range.in(check.skill.source), "\\", "/");
    if (const size_t at = written.find(target.path); at != std::string::npos) {
      const size_t begin = link->range.begin + at;
      finding.fix = Edit{.range = {.begin = link->range.begin, .end = begin + spelling->size()},
                         .replacement = written.substr(0, at) + *spelling};
    }
    check.report(std::move(finding));
  }
}

}  // namespace

extern const Rule ref_case = {
    .id = "ref-case",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A link that works only on some systems",
    .explanation = R"md(
A link in the wrong letter case works on macOS and Windows and not on Linux; one with backslashes works only on
Windows. `--fix` respells it.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
