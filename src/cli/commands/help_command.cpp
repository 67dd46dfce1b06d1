#include "cli/help.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  write_help(console.out, join(arguments.operands, " "));
  return Exit::yes;
}

}  // namespace

Command help_command() {
  return {.name = "help",
          .position = 1000,
          .summary = "Show help for a command",
          .operands = "[COMMAND...]",
          .examples = {{"hone help build", "The same as `hone build --help`"}},
          .run = run};
}

}  // namespace hone::cli
