#pragma once

#include <vector>

#include "support/diagnostic.hpp"
#include "support/paths.hpp"

// What can be known to be wrong without running anything.
namespace hone::eval {

struct Validation {
  Path subject;
  size_t cases = 0;  // Holdouts are not counted.
  std::vector<Diagnostic> findings;
};

Validation validate_suite(const Path& file);
// By lint's rules. Throws unless the operand means one skill.
Validation validate_skill(const std::string& operand);

}  // namespace hone::eval
