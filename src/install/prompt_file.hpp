#pragma once

#include "install/snapshot.hpp"
#include "install/source.hpp"

namespace hone::install {

inline constexpr std::string_view default_prompt_file = "prompt.md";

// The text of a file below a folder of the source. Throws, with a list of what there is, if there is no such
// file.
std::string read_prompt_file(Snapshot& snapshot, const Source& source, std::string_view folder,
                             std::string_view file);

}  // namespace hone::install
