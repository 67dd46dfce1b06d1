#pragma once

#include "cli/command.hpp"
#include "eval/run/run.hpp"

// Flags that the commands of `hone eval` share.
namespace hone::cli {

// The engine, the environment, the budget, the cases and the output: all that starting trials takes.
std::vector<Flag> eval_engine_flags();
Flag eval_format_flag();
Flag holdout_folder_flag();

// Reads any of those flags that were given, and those of `eval run` alone.
eval::RunOptions read_run_options(const Arguments& arguments);

// Loads the suite that the operand means, shows its warnings, and applies the overrides.
eval::Suite open_suite(const std::string& operand, const eval::Overrides& overrides, Console& console,
                       const eval::LoadOptions& options = {});
// The first operand, or none.
std::string suite_operand(const Arguments& arguments);

// KEY=VALUE, for each use of the flags.
sandbox::Variables pairs_of(const Arguments& arguments, std::initializer_list<std::string_view> flags);

}  // namespace hone::cli
