#pragma once

#include "improve/job.hpp"

// The tools that start no engine and no script, and so are always there.
namespace hone::improve {

Json validate_skill(const Project& project, const nlohmann::json& arguments);
Json lint_skills(const Project& project, const nlohmann::json& arguments);
Json validate_suite(const Project& project, const nlohmann::json& arguments);
Json dry_run(const Project& project, const JobOrder& order);
Json compare_runs(const Project& project, const nlohmann::json& arguments);

}  // namespace hone::improve
