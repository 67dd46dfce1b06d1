#include "author/develop.hpp"
#include "cli/build_output.hpp"
#include "skill/agents.hpp"
#include "support/format.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  DevelopOptions options{.operands = arguments.operands,
                         .build = read_build_options(arguments),
                         .keep_stdout_clean = console.json};
  options.build.archive_extension.clear();
  options.build.bundle.source_map = !arguments.has("no-sourcemap");
  if (options.build.linting == Linting::enforce) options.build.linting = Linting::advise;
  for (const std::string& id : arguments.values("agent")) {
    const Path folder = real_path(global_folder_of(agent_named(id)));
    if (std::ranges::count(options.build.outs, folder) == 0) options.build.outs.push_back(folder);
  }
  if (arguments.has("run")) options.run_arguments = arguments.value("run");

  const auto note = [&](const std::string& text) {
    console.note(text);
    console.flush();
  };
  develop(
      options,
      {.built =
           [&](std::span<const BuildResult> results) { write_build_results(results, "synced", console); },
       .removed =
           [&](const Path& folder) {
             note(formatted("removed {}, as the skill was renamed", display(folder)));
           },
       .failed =
           [&](const Error& error) {
             console.error(error);
             console.flush();
           },
       .watching =
           [&](size_t skills) { note(formatted("watching {}; Ctrl-C stops", counted(skills, "skill"))); }});
}

}  // namespace

Command dev_command() {
  return {.name = "dev",
          .position = 70,
          .summary = "Watch skills, and sync each change",
          .operands = "[SKILL...]",
          .flags = {out_flag(),
                    {.name = "agent",
                     .help = "Write to this agent's global folder of skills; may be repeated",
                     .takes = Takes::many,
                     .value_name = "ID"},
                    {.name = "run",
                     .help = "Run each new bundle, with ARGUMENTS as shell text",
                     .takes = Takes::optional_one,
                     .value_name = "ARGUMENTS"},
                    {.name = "no-sourcemap", .help = "Leave the source map out of the bundle"},
                    no_lint_flag()},
          .examples = {{"hone dev --agent claude-code", "Keep your agent's copy of every skill current"},
                       {"hone dev starter --run \"hello --name World\"", "See the result of each edit"}},
          .run = run};
}

}  // namespace hone::cli
