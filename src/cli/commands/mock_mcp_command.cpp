#include "cli/command.hpp"
#include "eval/trial/mock_server.hpp"

namespace hone::cli {

Command mock_mcp_command() {
  return {.name = eval::mock_command,
          .operands = "PLACE",
          .run = [](const Arguments& arguments, Console& /*console*/) {
            eval::serve_mock(arguments.operands[0]);
            return Exit::yes;
          }};
}

}  // namespace hone::cli
