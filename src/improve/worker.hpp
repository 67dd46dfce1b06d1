#pragma once

#include "improve/job.hpp"

namespace hone::improve {

// Carries out a job. It returns twice: in this process once the job has a worker, and in that worker, which
// belongs to no terminal or client, once the job has ended.
void work_on(const Job& job, const Project& project);

}  // namespace hone::improve
