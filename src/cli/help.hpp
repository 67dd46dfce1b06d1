#pragma once

#include "cli/command.hpp"

namespace hone::cli {

// Of every command, as the Markdown of docs/commands.md.
void write_reference(Stream& stream);
// Of a command, of a group of them, or with no name of hone itself.
void write_help(Stream& stream, std::string_view name);

}  // namespace hone::cli
