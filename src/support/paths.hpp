#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace hone {

using Path = std::filesystem::path;

// The working directory when it was first asked for.
const Path& current_folder();

// Absolute, with links resolved as far as the path exists, and no trailing slash.
Path real_path(const Path& path);

// Whether `path` is `folder` or lies below it. Compares text only, so pass real paths.
bool is_within(std::string_view path, std::string_view folder);
inline bool is_within(const Path& path, const Path& folder) {
  return is_within(std::string_view(path.native()), std::string_view(folder.native()));
}

// The last part of a "/"-separated path, and what comes before it.
std::string_view base_name(std::string_view path);
std::string_view parent_of(std::string_view path);
// The two joined by "/", or just one if the other is empty.
std::string path_in(std::string_view folder, std::string_view name);
// In lower case, with its dot; empty if there is none.
std::string extension_of(std::string_view path);

// Relative to the working directory if it is nearby, else as it is.
std::string display_path(std::string_view path);
inline std::string display(const Path& path) {
  return display_path(path.native());
}

// Whether a relative path, or a folder on it, matches a shell pattern. One with no "/" matches at any depth.
bool matches_pattern(std::string_view path, std::string_view pattern);

Path home_folder();
Path cache_folder();
Path data_folder();
Path config_folder();
// The real place of this program. The tools and libraries that ship with it lie beside it.
const Path& program_path();

}  // namespace hone
