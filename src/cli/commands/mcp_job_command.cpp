#include "cli/mcp_input.hpp"
#include "improve/worker.hpp"

namespace hone::cli {

Command mcp_job_command() {
  return {.name = job_command,
          .operands = "FOLDER",
          .flags = project_flags(),
          .run = [](const Arguments& arguments, Console& /*console*/) {
            improve::work_on(improve::Job(arguments.operands[0]), open_project(arguments));
            return Exit::yes;
          }};
}

}  // namespace hone::cli
