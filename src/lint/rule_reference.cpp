#include "lint/rule_reference.hpp"

#include "lint/settings.hpp"
#include "support/format.hpp"

namespace hone::lint {
namespace {

std::string default_text(size_t value) {
  return formatted("`{}`", value);
}

std::string default_text(const std::vector<std::string>& words) {
  return words.empty() ? "none" : formatted("`{}`", join(words, "`, `"));
}

std::string explain_option(const Option& option) {
  const Settings defaults;
  const std::string value =
      std::visit([&](auto field) { return default_text(defaults.*field); }, option.field);
  const std::string alias =
      option.skill_kits_name.empty() ? "" : formatted(" (or `{}`)", option.skill_kits_name);
  return formatted("\nOption `{}`{}: {} Default: {}.\n", option.name, alias, option.meaning, value);
}

std::string index_of(std::string_view command, std::span<const Rule* const> rules) {
  std::string table = formatted("\n| `hone {}` | Kind | Level | Finds |\n|---|---|---|---|\n", command);
  for (const Rule* rule : rules) {
    table += formatted("| [{0}](#{0}) | {1} | {2} | {3} |\n", rule->id, kind_name(rule->kind),
                       level_name(rule->level), rule->summary);
  }
  return table;
}

}  // namespace

std::string explain_rule(const Rule& rule) {
  std::string text = formatted("## {}\n\n{}. Kind: {}. Default level: {}.\n\n{}\n", rule.id, rule.summary,
                               kind_name(rule.kind), level_name(rule.level), trim(rule.explanation));
  for (const Option& option : rule_options()) {
    if (option.rule == rule.id) text += explain_option(option);
  }
  return text;
}

std::string explain_all_rules() {
  std::string page =
      "# Rules\n\n`make docs` writes this page from the code. [lint.md](lint.md) says how to set levels and "
      "options.\n";
  page += index_of("lint", lint_rules()) + index_of("audit", audit_rules());
  for (const std::string_view id : rule_ids()) page += "\n" + explain_rule(*find_rule(id));
  return page;
}

}  // namespace hone::lint
