#pragma once

#include "cli/command.hpp"
#include "eval/report/report.hpp"
#include "eval/statistics/pass_count.hpp"

// What `eval compare`, `eval gate` and `eval triggers` show alike.
namespace hone::cli {

Exit exit_for(const eval::Verdict& verdict);

// "✔", "✖" or "?", coloured.
std::string mark_of(eval::Verdict::Kind kind, const Stream& stream);
// "3/4".
std::string fraction(eval::PassCount count);

// The message, with the hint below it.
void write_verdict(const eval::Verdict& verdict, Console& console);
// What a report's trials cost, and where its files are.
void write_spending_and_files(const eval::Report& report, Console& console);

}  // namespace hone::cli
