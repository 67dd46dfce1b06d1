#pragma once

#include "cli/command.hpp"
#include "improve/project.hpp"
#include "support/process.hpp"

// What `hone mcp` shares with the workers that it starts.
namespace hone::cli {

inline constexpr std::string_view job_command = "mcp-job";

std::vector<Flag> project_flags();
improve::Project open_project(const Arguments& arguments);
// A worker for the same project, with the same grants.
Launch worker_for(const improve::Project& project);

}  // namespace hone::cli
