#include "cli/mcp_input.hpp"
#include "improve/service.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  // Even an error must stay off stdout, which is the protocol's.
  console.json = false;
  const improve::Project project = open_project(arguments);
  improve::serve(project,
                 arguments.has("allow-execution") ? std::optional(worker_for(project)) : std::nullopt);
  return Exit::yes;
}

}  // namespace

Command mcp_command() {
  std::vector<Flag> flags = project_flags();
  flags.insert(flags.begin() + 1,
               {.name = "allow-execution", .help = "Let the agent start runs, which cost money"});
  return {.name = "mcp",
          .position = 610,
          .summary = "Offer evaluation to an agent, as MCP tools over stdio",
          .flags = std::move(flags),
          .examples = {{"hone mcp --workspace .", "Validation, dry runs and comparison"},
                       {"hone mcp --workspace . --allow-execution", "Runs and gates as well"}},
          .run = run};
}

}  // namespace hone::cli
