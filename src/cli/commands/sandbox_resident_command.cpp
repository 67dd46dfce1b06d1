#include "cli/command.hpp"
#include "sandbox/resident.hpp"

namespace hone::cli {

Command sandbox_resident_command() {
  return {.name = sandbox::resident_command, .run = [](const Arguments& /*arguments*/, Console& /*console*/) {
            sandbox::serve_commands();
            return Exit::yes;
          }};
}

}  // namespace hone::cli
