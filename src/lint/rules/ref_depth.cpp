#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  for (const auto& [link, target] : check.links()) {
    if (target.form == LinkTarget::Form::outside) {
      check.report(
          {.range = link->range,
           .message = formatted("the link to `{}` leaves the skill's folder", shortened(link->target)),
           .hint = "copy the file into the skill, or name the other skill without a link"});
    } else if (const auto depth = static_cast<size_t>(std::ranges::count(target.path, '/')); depth > 1) {
      check.report({.range = link->range,
                    .message = formatted("`{}` is {} folders deep", shortened(target.path), depth),
                    .hint = "keep linked files one folder deep, as in references/NAME.md",
                    .level = Level::warn});
    }
  }
}

}  // namespace

extern const Rule ref_depth = {
    .id = "ref-depth",
    .kind = Kind::spec,
    .level = Level::error,
    .summary = "A link that leaves the skill's folder, or goes deep into it",
    .explanation = R"md(
Only the skill's own folder is installed or uploaded, so a link out of it breaks: an error. A link through more than
one subfolder is a warning, as the specification advises keeping references one level deep.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
