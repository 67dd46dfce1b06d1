#include "cli/help.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  if (arguments.has("markdown")) {
    write_reference(console.out);
  } else {
    write_help(console.out, join(arguments.operands, " "));
  }
  return Exit::yes;
}

}  // namespace

Command help_command() {
  return {.name = "help",
          .position = 1000,
          .summary = "Show help for a command",
          .operands = "[COMMAND...]",
          .flags = {{.name = "markdown", .help = "Print the reference of every command"}},
          .examples = {{"hone help build", "The same as `hone build --help`"}},
          .run = run};
}

}  // namespace hone::cli
