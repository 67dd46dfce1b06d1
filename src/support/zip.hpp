#pragma once

#include <string>
#include <string_view>

#include "support/tree.hpp"

namespace hone {

// A zip of the tree under one top folder. It holds no times or owners, and of the modes only the execute bit,
// so the same files always give the same bytes.
std::string zip_tree(const Tree& tree, std::string_view top_folder);

// Optional: loads the library now, while the caller would otherwise only be waiting.
void prepare_zip();

}  // namespace hone
