#pragma once

#include "cli/console.hpp"
#include "support/diagnostic.hpp"

namespace hone::cli {

// For people: the place and the message, then the underlined source and the mend. A note takes one line.
void write_diagnostic(Stream& stream, const Diagnostic& diagnostic);

}  // namespace hone::cli
