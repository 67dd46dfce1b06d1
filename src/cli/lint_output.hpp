#pragma once

#include <vector>

#include "cli/command.hpp"
#include "lint/report.hpp"

// What `hone lint` and `hone audit` share.
namespace hone::cli {

std::vector<Flag> report_flags();

// Writes the baseline if asked to, prints the report in the chosen format, and gives the verdict.
Exit conclude(lint::Report report, const Arguments& arguments, Console& console);

}  // namespace hone::cli
