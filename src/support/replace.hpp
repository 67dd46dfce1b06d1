#pragma once

#include <optional>
#include <string_view>

#include "support/paths.hpp"
#include "support/tree.hpp"

// Changing files and folders so that a reader, or a crash, finds the old or the new and never a mix.
// The new version is staged beside the target, in a locked folder, and swapped in.
namespace hone {

// What to do with a target that hone did not write, or that was edited since.
enum class Foreign : uint8_t { overwrite, back_up };

struct Replacement {
  bool changed = false;
  std::optional<Path> backup;
};

Replacement replace_tree(const Path& target, const Tree& tree, Foreign foreign);
Replacement replace_file(const Path& target, std::string_view content, Foreign foreign);

// For a caller that keeps its own record of what it wrote, and has judged the target by it: these two
// replace whatever is there. The second is false if the file system has no links.
void overwrite_with_tree(const Path& target, const Tree& tree);
bool overwrite_with_link(const Path& target, const Path& destination);

// Copies a file or folder to where no agent will load it, and returns the copy.
Path back_up(const Path& target);

// Clears away what killed runs left in a folder.
void remove_stale_stages(const Path& folder);

// Changes the content of a user's file, keeping its permissions and any link to it.
void rewrite_file(const Path& path, std::string_view content);

// Removes what a replacement left. With Foreign::back_up, one that was edited since stays, and this is false.
bool remove_output(const Path& target, Foreign foreign);

// Whether running a script or opening a folder left this file, which is then no edit.
bool is_left_by_use(std::string_view path);

bool is_staging_folder(std::string_view name);

}  // namespace hone
