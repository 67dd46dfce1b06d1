#include "lint/check.hpp"

namespace hone::lint::rules {
namespace {

void check_skill(Check& check) {
  if (!may_have_unclosed_fence(check.skill.body())) return;
  for (const CodeBlock& block : check.markdown().code_blocks) {
    if (!block.is_unclosed) continue;
    check.report(
        {.range = block.range,
         .message = "this code fence is never closed",
         .hint = "close it; if a block above holds fences of its own, give that block four backticks"});
  }
}

}  // namespace

extern const Rule fence_unclosed = {
    .id = "fence-unclosed",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A code fence that is never closed",
    .explanation = R"md(
Everything after it is read as code. The cause is often a sample that itself holds fences: the inner one closes the
outer early. Give the outer fence four backticks.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
