#include "cli/eval_input.hpp"
#include "cli/eval_output.hpp"
#include "cli/model_flags.hpp"
#include "eval/verdict/merge.hpp"

namespace hone::cli {
namespace {

Exit run(const Arguments& arguments, Console& console) {
  const std::vector<Path> places(arguments.operands.begin(), arguments.operands.end());
  const Path home = real_path(arguments.value("output-dir", "merged"));
  return write_run_result({.report = eval::merge_shards(places, home, arguments.values("format"))}, console);
}

}  // namespace

Command eval_merge_command() {
  return {.name = "eval merge",
          .position = 580,
          .summary = "Join the shards of a run into one report",
          .operands = "SHARD...",
          .flags = {eval_format_flag(),
                    value_flag("output-dir", "DIR", "Where the joined run goes, in place of `merged`")},
          .examples = {{"hone eval merge shards/*", "The output folders of `eval run --shard I/N`"}},
          .run = run};
}

}  // namespace hone::cli
