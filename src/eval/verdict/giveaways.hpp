#pragma once

#include "eval/suite/suite.hpp"

namespace hone::eval {

// A warning for each case whose prompt holds text that its answer is checked for, so that an agent could pass
// by repeating the question.
std::vector<Diagnostic> find_giveaways(std::span<const Case> cases);

}  // namespace hone::eval
