#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const auto& [link, target] : check.links()) {
    if (target.path.find_first_of("./") == std::string::npos) continue;
    if (check.files().spelling_of(target.path) || check.is_built(target.path)) continue;
    const auto meant = check.files().likely_meant(target.path);
    check.report(
        {.range = link->range,
         .message = formatted("`{}` does not exist", shortened(target.path)),
         .hint = meant ? formatted("did you mean `{}`?", *meant) : "add the file, or remove the link"});
  }
}

}  // namespace

extern const Rule ref_missing = {
    .id = "ref-missing",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A link to a file that does not exist",
    .explanation = R"md(
The agent will try to read it and fail. Links are taken from the Markdown tree, so code samples are not links. A
target that is a single word, such as `url`, is taken for a placeholder.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
