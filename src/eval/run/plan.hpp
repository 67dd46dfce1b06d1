#pragma once

#include "eval/run/run.hpp"

namespace hone::eval {

// What the options select, or with `resumes` the newest run's plan.
RunPlan plan_for(const Suite& suite, const RunOptions& options);
// In the plan's order. Throws if one is gone or broken.
std::vector<const Case*> cases_of(const Suite& suite, const RunPlan& plan);

}  // namespace hone::eval
