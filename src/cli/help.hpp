#pragma once

#include "cli/command.hpp"

namespace hone::cli {

void write_overview(Stream& stream);
void write_help(Stream& stream, const Command& command);

}  // namespace hone::cli
