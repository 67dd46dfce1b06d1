#include "author/destination.hpp"
#include "cli/build_output.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  BuildOptions options = read_build_options(arguments);
  if (arguments.has("no-pack")) options.archive_extension.clear();
  const auto skills = select_sources(arguments.operands, options.outs);
  return write_build_results(Builder(options).build(skills), "built", console);
}

}  // namespace

Command build_command() {
  return {.name = "build",
          .position = 50,
          .summary = "Lint, bundle and zip skills into dist/",
          .operands = "[SKILL...]",
          .flags = {out_flag(),
                    {.name = "typecheck", .help = "Run the workspace's TypeScript compiler first"},
                    minify_flag(),
                    no_lint_flag(),
                    {.name = "no-pack", .help = "Write the folder but not the zip"}},
          .examples = {{"hone build", "dist/NAME/ and dist/NAME.zip for every skill"},
                       {"hone build pdf-tools --no-pack --out ~/.claude/skills", "Hand one to your agent"}},
          .run = run};
}

}  // namespace hone::cli
