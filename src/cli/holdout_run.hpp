#pragma once

#include "cli/command.hpp"

namespace hone::cli {

// Those that `hone eval run` has for holdouts.
std::vector<Flag> holdout_flags();
bool asks_for_holdouts(const Arguments& arguments);

// `hone eval run --holdout`.
Exit run_holdouts(const Arguments& arguments, Console& console);

}  // namespace hone::cli
