#pragma once

#include "eval/suite/suite.hpp"

// What can be known to be wrong without running anything.
namespace hone::eval {

struct Validation {
  Path subject;
  size_t cases = 0;  // Holdouts are not counted.
  std::vector<Diagnostic> findings;
};

// Unless it `shows_holdouts`, no finding quotes one.
Validation validate_suite(const Path& file, const LoadOptions& options = {}, bool shows_holdouts = false);
Validation validate_loaded(const Suite& suite, bool shows_holdouts = false);
// By lint's rules. Throws unless the operand means one skill.
Validation validate_skill(const std::string& operand);

}  // namespace hone::eval
