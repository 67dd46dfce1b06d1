#pragma once

#include "eval/grade/checks.hpp"

namespace hone::eval {

// Runs the script in the agent's sandbox. One of a list of judges gets its own copy of the workspace, and a
// timeout is then an error rather than a failure.
Grading judge_by_script(const Judge& judge, const Work& work, Deadline deadline);

}  // namespace hone::eval
