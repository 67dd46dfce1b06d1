#include "author/destination.hpp"
#include "cli/build_output.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  BuildOptions options = read_build_options(arguments);
  options.write_folder = false;
  options.archive_extension = "." + arguments.value("format", "zip");
  for (const UploadTarget& target : upload_targets()) {
    if (target.id == arguments.value("target")) options.target = &target;
  }
  const auto skills = select_sources(arguments.operands, options.outs);
  return write_build_results(Builder(options).build(skills), "packed", console);
}

}  // namespace

Command pack_command() {
  std::vector<std::string_view> targets;
  for (const UploadTarget& target : upload_targets()) targets.push_back(target.id);
  return {.name = "pack",
          .position = 60,
          .summary = "Build skills into archives, and check them for upload",
          .operands = "[SKILL...]",
          .flags = {{.name = "target",
                     .help = "Check this service's limits",
                     .takes = Takes::one,
                     .value_name = "SERVICE",
                     .choices = std::move(targets)},
                    {.name = "format",
                     .help = "The archive's extension",
                     .takes = Takes::one,
                     .value_name = "FORMAT",
                     .choices = {"zip", "skill"}},
                    out_flag(),
                    minify_flag(),
                    no_lint_flag()},
          .examples = {{"hone pack pdf-tools --target claude-ai", "A zip that claude.ai will take"},
                       {"hone pack --format skill", "dist/NAME.skill for every skill"}},
          .run = run};
}

}  // namespace hone::cli
