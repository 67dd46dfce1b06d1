#pragma once

#include <string>

#include "lint/rule.hpp"

namespace hone::lint {

// In Markdown: one rule with its options, and the page of them all that is docs/rules.md.
std::string explain_rule(const Rule& rule);
std::string explain_all_rules();

}  // namespace hone::lint
