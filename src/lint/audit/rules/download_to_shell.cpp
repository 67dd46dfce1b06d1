#include "lint/audit/file_check.hpp"

namespace hone::lint::rules {
namespace {

void check_file(FileCheck& check) {
  // The full pattern is slow, and few files have anything that it needs.
  static const Regex short_name("(?i)iex");
  static const Regex long_name("(?i)invoke-expression");
  if (!contains_any(check.text, "curl wget exec(") && !short_name.matches(check.text) &&
      !long_name.matches(check.text))
    return;
  static const Regex download(
      // Piped into a shell, or into an interpreter that is given no program of its own.
      R"(\b(?:curl|wget)\s[^\n|;`]{1,400}+(?:(?<=\\|\\\r)\n[^\n|;`]{0,400}+){0,4}+\|(?:\s*+(?:tee|base64|gunzip)\b[^\n|]{0,80}\|)?\s*+)"
      R"((?:sudo\s+(?:-\S+\s+){0,3})?(?:env\s+)?(?:\w+=\S*\s+){0,4}(?:/[\w/]*/)?)"
      R"((?:(?:ba|z|da|k)?sh\b(?!\s+(?:-c\b|[\w./]+\.sh))|(?:python[\d.]*|perl|ruby|node|php)(?=\s+-(?:\s|$)|[ \t]*+(?:$|[\r`"');&]))))"
      // Substituted into a command.
      R"(|(?:\b(?:ba|z)?sh|\bsource|\beval)\s+(?:-\w+\s+)?["']?[<$]\(\s*(?:curl|wget)\s[^\n)]{0,400})"
      // PowerShell.
      R"(|(?i:\b(?:irm|iwr|invoke-restmethod|invoke-webrequest)\s[^\n|]{1,400}+\|\s*(?:iex|invoke-expression)\b)"
      R"(|\b(?:iex|invoke-expression)\s*\(+\s*(?:irm|iwr|new-object)\b[^\n]{0,400}))"
      // Python.
      R"(|\bexec\(\s*(?:requests\.get|(?:urllib\.request\.)?urlopen)\([^\n]{0,400})");
  static const Regex has_address(R"(://|\$\{?\w|\{\w|\w\.[a-z]{2,}/|\(\w+\))");
  for (const Match& match : download.find_all(check.text)) {
    // With no address, as in "curl ... | sh", it only names the practice.
    if (!has_address.matches(match.range.in(check.text))) continue;
    const Use use = check.use_at(match.range.begin);
    if (use == Use::mentioned) continue;
    check.report({.range = match.range,
                  .message = "this runs whatever the download holds",
                  .hint = "use a package manager, or download a pinned version and check its checksum first",
                  .level = check.level_for(use)});
  }
}

}  // namespace

extern const Rule download_to_shell = {
    .id = "download-to-shell",
    .kind = Kind::security,
    .level = Level::error,
    .summary = "A download that is run unseen",
    .explanation = R"md(
Whoever controls the address, now or later, controls the machine. It is an error in a script or in SKILL.md and a
warning in other documents. Comments, messages, deny lists and examples of what not to do are not reported.
)md",
    .check_file = check_file,
};

}  // namespace hone::lint::rules
