#include "lint/check.hpp"
#include "support/regex.hpp"

namespace hone::lint::rules {
namespace {

constexpr std::string_view generic_accounts[] = {
    "name", "you",    "me",     "example",   "dev",    "app",       "admin",  "runner",
    "node", "ubuntu", "vscode", "linuxbrew", "jovyan", "claude",    "agent",  "sandbox",
    "oai",  "shared", "public", "default",   "site",   "nonroot",   "deploy", "git",
    "foo",  "test",   "xxx",    "x",         "...",    "developer", "pi",     "administrator"};

void check_skill(Check& check) {
  const std::string_view source = check.skill.source;
  if (!contains(source, "/home/") && !contains(source, "Users")) return;
  static const Regex path(
      R"((?:(?<![\w.~})\]>-])/(?:home|Users)/|\b[A-Za-z]:[\\/]{1,2}Users[\\/]{1,2})([\w.-]++)[\\/])");
  for (const Match& match : path.find_all(source)) {
    const std::string account = lower_case(match.groups[0].in(source));
    if (is_one_of(account, generic_accounts) || account.starts_with("your") || contains(account, "user"))
      continue;
    check.report({.range = match.range,
                  .message = formatted("`{}` exists only on one person's machine", match.range.in(source)),
                  .hint = "use `~/`, or a path relative to the skill"});
  }
}

}  // namespace

extern const Rule home_path = {
    .id = "home-path",
    .kind = Kind::advice,
    .level = Level::warn,
    .summary = "A path in one person's home folder",
    .explanation = R"md(
It will not exist for anyone else, and it gives away a user name. Placeholders such as `/home/user/` and the accounts
of well-known images and services are not reported.
)md",
    .check = check_skill,
};

}  // namespace hone::lint::rules
