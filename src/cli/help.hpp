#pragma once

#include "cli/command.hpp"

namespace hone::cli {

// Of a command, of a group of them, or with no name of hone itself.
void write_help(Stream& stream, std::string_view name);

}  // namespace hone::cli
