#include "support/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <cerrno>
#include <memory>

#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone {
namespace {

FileType type_of(mode_t mode) {
  if (S_ISREG(mode)) return FileType::file;
  if (S_ISDIR(mode)) return FileType::folder;
  return S_ISLNK(mode) ? FileType::link : FileType::other;
}

FileStatus read_status(const std::string& path, int flags) {
  struct stat status{};
  if (fstatat(AT_FDCWD, path.c_str(), &status, flags) != 0) return {};
  return {.type = type_of(status.st_mode),
          .executable = (status.st_mode & S_IXUSR) != 0,
          .size = static_cast<uint64_t>(status.st_size),
          .inode = status.st_ino,
          .changed = (status.st_ctim.tv_sec * 1'000'000'000) + status.st_ctim.tv_nsec};
}

}  // namespace

FileStatus status_of(const std::string& path) {
  return read_status(path, 0);
}

FileStatus link_status_of(const std::string& path) {
  return read_status(path, AT_SYMLINK_NOFOLLOW);
}

std::optional<Path> nearest_folder_with(Path folder, std::string_view name) {
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (is_taken(folder / name)) return folder;
  }
  return std::nullopt;
}

std::vector<FolderEntry> list_folder(const std::string& path) {
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(path.c_str()), closedir);
  if (!folder) throw io_error("read", path, errno);
  std::vector<FolderEntry> entries;
  while (const dirent* entry = readdir(folder.get())) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == "..") continue;
    const FileType type = entry->d_type == DT_UNKNOWN ? link_status_of(path + "/" + entry->d_name).type
                                                      : type_of(DTTOIF(entry->d_type));
    entries.push_back({.name = std::string(name), .type = type});
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

std::string read_file(const std::string& path, size_t limit) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) throw io_error("read", path, errno);
  if (!S_ISREG(status.st_mode)) {
    throw Error(ErrorCode::invalid_input, formatted("{} is not a regular file", display_path(path)));
  }
  const auto size = static_cast<size_t>(status.st_size);
  if (size > limit) {
    throw Error(ErrorCode::invalid_input, formatted("{} is {}, over the limit of {}", display_path(path),
                                                    size_text(size), size_text(limit)));
  }

  std::string content(size, '\0');
  for (size_t filled = 0; filled < content.size();) {
    const ssize_t count = read(file.get(), content.data() + filled, content.size() - filled);
    if (count < 0 && errno != EINTR) throw io_error("read", path, errno);
    if (count == 0) content.resize(filled);
    if (count > 0) filled += static_cast<size_t>(count);
  }
  return content;
}

void create_file(const Path& path, std::string_view content, bool executable) {
  const Descriptor file(
      open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, executable ? 0777 : 0666));
  if (!file || !write_all(file.get(), content)) throw io_error("write", path.native(), errno);
}

void create_folders(const Path& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw io_error("create the folder", path.native(), error.value());
}

void remove_tree(const Path& path) {
  std::error_code error;
  std::filesystem::remove_all(path, error);
  if (error) throw io_error("remove", path.native(), error.value());
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = real_path(std::filesystem::temp_directory_path()) / "hone-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw io_error("create the folder", pattern, errno);
  path_ = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace hone
