#include "cli/mcp_input.hpp"

#include "cli/eval_input.hpp"
#include "cli/model_flags.hpp"
#include "support/format.hpp"

namespace hone::cli {

std::vector<Flag> project_flags() {
  return {value_flag("workspace", "DIR", "The only folder that the tools may use; by default this one"),
          holdout_folder_flag(),
          base_url_flag(),
          env_flag("Let suites and their agents have this variable"),
          repeated_flag("allow-read", "PATH", "Let them read this"),
          no_sandbox_flag()};
}

improve::Project open_project(const Arguments& arguments) {
  // For a run, --workspace means another thing.
  Arguments grants = arguments;
  grants.flags.erase("workspace");
  return {arguments.value("workspace", "."), arguments.value("holdout-dir"),
          read_run_options(grants).overrides};
}

Launch worker_for(const improve::Project& project) {
  const eval::Overrides& grants = project.grants();
  Launch launch{.arguments = {program_path(), std::string(job_command), "--cwd", project.root()}};
  const auto add = [&](const char* flag, const std::string& value) {
    if (!value.empty()) launch.arguments.insert(launch.arguments.end(), {flag, value});
  };
  add("--holdout-dir", project.holdout_folder());
  add("--base-url", grants.base_url);
  for (const Path& path : grants.readable) add("--allow-read", path);
  for (const auto& [name, value] : grants.granted) {
    add("--env", name);
    launch.environment.push_back(formatted("{}={}", name, value));
  }
  if (!grants.is_confined) launch.arguments.emplace_back("--no-sandbox");
  return launch;
}

}  // namespace hone::cli
