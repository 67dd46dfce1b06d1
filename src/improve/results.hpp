#pragma once

#include "eval/run/run.hpp"
#include "eval/verdict/compare.hpp"
#include "improve/job.hpp"

// What the tools say of jobs and reports. `arguments` are those of the call, and choose the page.
namespace hone::improve {

// The totals and pass rate of each arm, and the report's notes.
Json summary_of(const eval::Report& report);

Json status_of_job(const Job& job, const Project& project);
// The status, and the cases with failures first. With `caseId`, one trial in full instead.
Json results_of_job(const Job& job, const Project& project, const nlohmann::json& arguments);

// Its folder. Throws if it has none yet, or none that may be shown.
Path report_of_job(const Job& job, const Project& project);

// Regressions first.
Json comparison_page(const eval::Comparison& comparison, const Project& project,
                     const nlohmann::json& arguments);

}  // namespace hone::improve
