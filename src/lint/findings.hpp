#pragma once

#include <string>
#include <vector>

#include "lint/rule.hpp"

namespace hone::lint {

struct RuleFinding {
  const Rule* rule;
  Finding finding;
};

inline constexpr size_t most_findings_of_a_rule = 100;

// Puts one file's findings in order and gives them spans, with no secret in any of their text. Each finding's
// level must be settled. Past most_findings_of_a_rule, a rule's findings are only counted.
std::vector<Diagnostic> to_diagnostics(std::vector<RuleFinding> findings, const std::string& path,
                                       std::string_view source);

}  // namespace hone::lint
