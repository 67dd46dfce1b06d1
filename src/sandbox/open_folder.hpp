#pragma once

#include "sandbox/sandbox.hpp"

// Reading and writing a folder of this machine that a stranger's commands write too. Each step is taken from
// an open folder and follows no link, so that no link, even one made meanwhile, leads out of it.
namespace hone::sandbox {

void put_below(const Path& root, std::string_view folder, const Tree& tree);
// A link is given as a link.
std::optional<File> get_below(const Path& root, std::string_view path, size_t most_bytes);
FileTree get_tree_below(const Path& root, std::string_view folder, const TreeLimits& limits);

// Gives the owner back the right to empty each folder, as Go's module cache takes it away.
void make_removable(const Path& root);

}  // namespace hone::sandbox
