#include "lint/audit/file_check.hpp"

namespace hone::lint::rules {
namespace {

void check_file(FileCheck& check) {
  const Standing standing = check.file.standing;
  if (standing == Standing::broken_link) {
    check.report(
        {.message = "this link leads nowhere, or in a loop", .hint = "remove it", .level = Level::warn});
  } else if (standing == Standing::special) {
    check.report({.message = "this is a pipe, socket or device, not a file", .hint = "remove it"});
  } else if (standing == Standing::unreadable) {
    check.report({.message = "this folder cannot be read", .hint = "check its owner and permissions"});
  }
}

}  // namespace

extern const Rule not_audited = {
    .id = "not-audited",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "Something that the audit could not read",
    .explanation = R"md(
A file of over 64 MB, one without read permission, a pipe or a device, or a skill of over 50,000 files. It is an
error, so that nothing passes by being unreadable. A link that leads nowhere is a warning.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
