#pragma once

#include <string>
#include <vector>

#include "skill/location.hpp"
#include "support/files.hpp"

// The one answer to "which files belong to this skill".
namespace hone {

enum class Standing : uint8_t {
  member,
  litter,        // Left by editors, package managers and version control, or built by hone.
  secret,        // Named like a file of credentials.
  outside_link,  // A link that leaves the boundary.
  broken_link,   // A link to nothing, or in a loop.
  special,       // A pipe, socket or device.
  unreadable,    // A folder that cannot be listed.
};

struct SkillFile {
  std::string path;    // Relative to the skill.
  std::string source;  // Absolute, with links resolved.
  Standing standing = Standing::member;
  FileStatus status;
};

struct SkillFiles {
  std::vector<SkillFile> files;      // In order of path.
  std::vector<std::string> folders;  // Every folder that they were found in, with links resolved.
};

// Whether to look into litter, or only to name it.
enum class Litter : uint8_t { skip, list };

// A folder with this file holds what evaluations left, which is no part of any skill.
inline constexpr std::string_view reports_mark = ".hone-reports";

inline constexpr size_t most_skill_files = 50'000;

// Links are followed while they stay within `boundary`. Throws past most_skill_files.
SkillFiles list_skill_files(const SkillLocation& skill, const Path& boundary, Litter litter);

// The real path of the skill's workspace, if it lies in one, else of the skill.
Path boundary_of(const SkillLocation& skill);

bool is_litter(std::string_view name);
bool is_secret_name(std::string_view name);
// Whether the file, or a folder between it and `boundary`, is one of credentials.
bool is_secret_path(std::string_view path, const Path& boundary);

}  // namespace hone
