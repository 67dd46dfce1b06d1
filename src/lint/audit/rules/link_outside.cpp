#include "lint/audit/file_check.hpp"
#include "lint/link_target.hpp"
#include "support/secrets.hpp"

namespace hone::lint::rules {
namespace {

void check_file(FileCheck& check) {
  if (check.file.standing == Standing::outside_link) {
    std::error_code ignored;
    const std::string target = std::filesystem::read_symlink(check.file.source, ignored);
    check.report({.message = formatted("this is a symbolic link to `{}`, outside the skill", target),
                  .hint = "replace the link with a copy of the file"});
  }
  if (check.file.path != skill_file_name || !may_have_file_links(check.text)) return;
  for (const FileLink& link : check.markdown().links) {
    const LinkTarget::Form form = read_link_target(link.target).form;
    if (form != LinkTarget::Form::outside && form != LinkTarget::Form::absolute) continue;
    check.report(
        {.range = link.range,
         .message = formatted("the agent is pointed to `{}`, outside the skill", shortened(link.target)),
         .hint = "check that it is a file you would let the agent read",
         .level = Level::info});
  }
}

}  // namespace

extern const Rule link_outside = {
    .id = "link-outside",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "A link that leaves the skill's folder",
    .explanation = R"md(
A tool that follows a symbolic link copies a file of yours into the skill, or hands it to the agent: an error. A
Markdown link out of the folder in SKILL.md is a note.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
