#pragma once

#include "support/text.hpp"

namespace hone {

// Edits of whole lines that turn one text into the other, for unified_diff. Where a great deal differs, the
// part between the common start and the common end is one edit.
std::vector<Edit> line_edits(std::string_view before, std::string_view after);

}  // namespace hone
