#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/paths.hpp"

// Every function here throws an Error that names the path.
namespace hone {

enum class FileType : uint8_t { absent, file, folder, link, other };

struct FileStatus {
  FileType type = FileType::absent;
  bool executable = false;
  uint64_t size = 0;
  uint64_t inode = 0;
  int64_t changed = 0;  // In nanoseconds. Unlike the modification time, no program can set it back.
};

FileStatus status_of(const std::string& path);
// Of a link itself, rather than what it points to.
FileStatus link_status_of(const std::string& path);

inline bool is_file(const std::string& path) {
  return status_of(path).type == FileType::file;
}
inline bool is_folder(const std::string& path) {
  return status_of(path).type == FileType::folder;
}
// True for a broken link too.
inline bool is_taken(const std::string& path) {
  return link_status_of(path).type != FileType::absent;
}

// The nearest folder at or above `folder`, short of the root, that has an entry of this name.
std::optional<Path> nearest_folder_with(Path folder, std::string_view name);

struct FolderEntry {
  std::string name;
  FileType type;
};

// Sorted by name. Links are not followed.
std::vector<FolderEntry> list_folder(const std::string& path);

inline constexpr size_t default_read_limit = size_t{512} << 20U;

// Refuses what is not a regular file, so that a pipe or a device cannot hang it, and files over `limit`
// bytes.
std::string read_file(const std::string& path, size_t limit = default_read_limit);

// Fails if the path is taken. To change a file, use replace_file from replace.hpp.
void create_file(const Path& path, std::string_view content, bool executable = false);
void create_folders(const Path& path);
void remove_tree(const Path& path);

// A private folder that is deleted with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace hone
