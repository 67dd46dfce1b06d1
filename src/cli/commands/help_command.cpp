#include "cli/help.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  if (arguments.operands.empty()) {
    write_overview(console.out);
  } else {
    write_help(console.out, command_named(arguments.operands[0]));
  }
  return Exit::yes;
}

}  // namespace

Command help_command() {
  return {.name = "help",
          .position = 1000,
          .summary = "Show help for a command",
          .operands = "[COMMAND]",
          .examples = {{"hone help build", "The same as `hone build --help`"}},
          .run = run};
}

}  // namespace hone::cli
