#pragma once

#include "cli/command.hpp"
#include "install/change.hpp"

namespace hone::cli {

// Shows the audit's serious findings, if any. True if the work may go on; if not, it has said why.
bool accept_findings(std::span<const install::Change> changes, const Arguments& arguments, Console& console);

// Applies a plan, unless it is refused or --dry-run was given, and reports on it.
Exit carry_out(install::Plan plan, install::Installation& installation, const Arguments& arguments,
               Console& console);

Exit write_outdated(const install::Plan& plan, Console& console);

// Lines up columns. Each cell is made printable.
void write_table(Stream& stream, const std::vector<std::vector<std::string>>& rows);

std::string short_revision(std::string_view revision);

}  // namespace hone::cli
