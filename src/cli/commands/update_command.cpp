#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/restore.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const install::Observer observer = console_observer(console);
  install::Installation installation(is_global(arguments), observer);
  installation.require_lock_file();
  install::Fetcher fetcher(fetch_options(arguments), observer);
  const std::vector<std::string> names = installation.select(arguments.operands);
  return carry_out(install::plan_update(installation, names, fetcher, arguments.has("force")), installation,
                   arguments, console);
}

}  // namespace

Command update_command() {
  return {.name = "update",
          .aliases = {"upgrade"},
          .position = 140,
          .summary = "Move skills, and the lock, to what their sources have now",
          .operands = "[NAME...]",
          .flags = {global_flag(), project_flag(), yes_flag(), force_flag(), accept_risk_flag(),
                    dry_run_flag(), offline_flag()},
          .examples = {{"hone update", "Every skill of this project"},
                       {"hone update pdf --global", "One of your own"}},
          .run = run};
}

}  // namespace hone::cli
