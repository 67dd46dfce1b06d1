#include "lint/rule.hpp"

namespace hone::lint {

namespace rules {
#define ENTRY(name) extern const Rule name;
#include "audit_rules.inc"
#include "lint_rules.inc"
#undef ENTRY
}  // namespace rules

#define ENTRY(name) &rules::name,

std::span<const Rule* const> lint_rules() {
  static constexpr const Rule* all[] = {
#include "lint_rules.inc"
  };
  return all;
}

std::span<const Rule* const> audit_rules() {
  static constexpr const Rule* all[] = {
#include "audit_rules.inc"
  };
  return all;
}

std::vector<std::string_view> rule_ids() {
  std::vector<std::string_view> ids;
  for (const auto group : {lint_rules(), audit_rules()}) {
    for (const Rule* rule : group) ids.push_back(rule->id);
  }
  return ids;
}

const Rule* find_rule(std::string_view id) {
  for (const auto group : {lint_rules(), audit_rules()}) {
    if (const auto found = std::ranges::find(group, id, &Rule::id); found != group.end()) return *found;
  }
  return nullptr;
}

std::string_view kind_name(Kind kind) {
  constexpr std::string_view names[] = {"host", "spec", "advice", "security"};
  return names[static_cast<size_t>(kind)];
}

}  // namespace hone::lint
