#include "cli/install_input.hpp"
#include "cli/install_output.hpp"
#include "install/restore.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const install::Observer observer = console_observer(console);
  const install::Installation installation(is_global(arguments), observer);
  installation.require_lock_file();
  install::Fetcher fetcher({.offline = arguments.has("offline"), .read_only = true}, observer);
  return write_outdated(
      install::find_outdated(installation, installation.select(arguments.operands), fetcher), console);
}

}  // namespace

Command outdated_command() {
  return {.name = "outdated",
          .aliases = {"check"},
          .position = 130,
          .summary = "Show which skills have changed in their sources, writing nothing",
          .operands = "[NAME...]",
          .flags = {global_flag(), project_flag(), offline_flag()},
          .examples = {{"hone outdated", "Exit with 1 if there is anything to update"}},
          .run = run};
}

}  // namespace hone::cli
