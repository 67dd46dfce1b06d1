#pragma once

#include "improve/job.hpp"

namespace hone::improve {

// Serves the evaluation tools on stdin and stdout, until either closes. Without `worker`, which is as for
// Jobs, no run can be started.
void serve(const Project& project, const std::optional<Launch>& worker);

}  // namespace hone::improve
