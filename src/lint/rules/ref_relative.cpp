#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const auto& [link, target] : check.links()) {
    if (target.form != LinkTarget::Form::absolute) continue;
    check.report({.range = link->range,
                  .message = formatted("the link to `{}` is an absolute path", shortened(link->target)),
                  .hint = "make it relative to the skill's folder, or a full web address"});
  }
}

}  // namespace

extern const Rule ref_relative = {
    .id = "ref-relative",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A link to an absolute path",
    .explanation = R"md(
A skill is installed at different places on different machines, so its links are relative to its own folder. This
covers `/path`, `~/path`, `C:\path` and `file:` links, and nothing inside code.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
