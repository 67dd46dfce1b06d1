#pragma once

#include <vector>

#include "lint/linter.hpp"
#include "lint/report.hpp"

namespace hone::lint {

enum class Fixing : uint8_t { none, preview, apply };

struct RunOptions {
  LintOptions lint;
  Fixing fixing = Fixing::none;
  bool measure_costs = false;
};

// Checks each skill, then the skills of each collection together.
Report lint_skills(std::vector<SkillLocation> skills, const RunOptions& options);

}  // namespace hone::lint
