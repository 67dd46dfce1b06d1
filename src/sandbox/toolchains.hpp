#pragma once

#include "sandbox/sandbox.hpp"

namespace hone::sandbox {

// Folders that hold the system's programs and settings, and nothing of a user's.
inline constexpr std::string_view system_folders[] = {"/usr", "/etc",   "/bin",   "/sbin",
                                                      "/lib", "/lib32", "/lib64", "/nix"};

// What must be visible, beyond the system folders, for the programs on PATH to run.
struct Toolchains {
  std::vector<Path> places;  // Real paths, none within another.
  // Links that lie between a program on PATH and its real place, such as a `current` version, and that place.
  std::map<Path, Path> aliases;
  Variables variables;  // PATH, and what a version manager needs to find its files without HOME.
};

// A folder on PATH brings the libraries beside it, and what its links lead to. It never brings the whole of
// its parent, since ~/.cargo and ~/.local keep credentials beside their bin.
Toolchains find_toolchains(std::string_view search_path, const Path& home);

}  // namespace hone::sandbox
