#include "sandbox/open_folder.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <climits>

#include "support/error.hpp"
#include "support/text.hpp"

namespace hone::sandbox {
namespace {

constexpr size_t most_depth = 100;

Descriptor open_folder(int parent, const std::string& name) {
  return Descriptor(openat(parent, name.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

enum class Missing : uint8_t { give_up, make };

Descriptor descend(const Path& root, std::string_view path, Missing missing) {
  Descriptor folder = open_folder(AT_FDCWD, root);
  for (const std::string_view part : split(path, "/")) {
    if (!folder || part == "..") return Descriptor();
    const std::string name(part);
    if (missing == Missing::make) mkdirat(folder.get(), name.c_str(), 0777);
    folder = open_folder(folder.get(), name);
  }
  return folder;
}

std::optional<std::string> content_at(int folder, const std::string& name, size_t size) {
  const Descriptor file(openat(folder, name.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
  if (!file) return std::nullopt;
  std::string content(size, '\0');
  content.resize(static_cast<size_t>(std::max<ssize_t>(read(file.get(), content.data(), size), 0)));
  return content;
}

std::optional<File> file_at(int folder, const std::string& name, size_t most_bytes) {
  struct stat status{};
  if (fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
  File file{.path = name, .type = S_ISDIR(status.st_mode) ? FileType::folder : FileType::other};
  if (S_ISLNK(status.st_mode)) {
    std::array<char, PATH_MAX> target;
    const ssize_t size = readlinkat(folder, name.c_str(), target.data(), target.size());
    file.type = FileType::link;
    file.content.emplace(target.data(), static_cast<size_t>(std::max<ssize_t>(size, 0)));
  } else if (S_ISREG(status.st_mode)) {
    file.type = FileType::file;
    file.executable = (status.st_mode & S_IXUSR) != 0;
    file.size = static_cast<uint64_t>(status.st_size);
    if (file.size <= most_bytes) file.content = content_at(folder, name, file.size);
  }
  return file;
}

std::vector<std::string> names_in(int folder) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(fdopendir(fcntl(folder, F_DUPFD_CLOEXEC, 0)), closedir);
  while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
    if (!is_one_of(entry->d_name, {".", ".."})) names.emplace_back(entry->d_name);
  }
  std::ranges::sort(names);
  return names;
}

class TreeReader {
 public:
  explicit TreeReader(const TreeLimits& limits) : limits_(limits), bytes_left_(limits.bytes) {}

  void read(const Descriptor& folder, const std::string& prefix, size_t depth) {
    for (const std::string& name : names_in(folder.get())) {
      if (++visited_ > 2 * limits_.files || tree.files.size() >= limits_.files || depth > most_depth) {
        tree.is_whole = false;
        return;
      }
      std::optional<File> file = file_at(folder.get(), name, std::min(limits_.file_bytes, bytes_left_));
      if (!file || file->type == FileType::other) continue;
      file->path = path_in(prefix, name);
      if (file->type != FileType::folder) {
        if (file->content) bytes_left_ -= file->size;
        tree.files.push_back(std::move(*file));
      } else if (!is_one_of(name, limits_.skipped)) {
        read(open_folder(folder.get(), name), file->path, depth + 1);
      }
    }
  }

  FileTree tree;

 private:
  const TreeLimits& limits_;
  size_t bytes_left_;
  size_t visited_ = 0;
};

void open_up(const Descriptor& folder, size_t depth) {
  for (const std::string& name : names_in(folder.get())) {
    const std::optional<File> file = file_at(folder.get(), name, 0);
    if (!file || file->type != FileType::folder || depth > most_depth) continue;
    fchmodat(folder.get(), name.c_str(), S_IRWXU, 0);
    open_up(open_folder(folder.get(), name), depth + 1);
  }
}

}  // namespace

void put_below(const Path& root, std::string_view folder, const Tree& tree) {
  std::optional<std::string> open_path;
  Descriptor parent;
  for (const TreeFile& file : tree) {
    const std::string path = path_in(folder, file.path);
    if (open_path != parent_of(path))
      parent = descend(root, open_path.emplace(parent_of(path)), Missing::make);
    const std::string name(base_name(path));
    const auto create = [&] {
      return Descriptor(openat(parent.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               file.executable ? 0777 : 0666));
    };
    Descriptor written = create();
    if (!written && errno == EEXIST && unlinkat(parent.get(), name.c_str(), 0) == 0) written = create();
    if (!written || !write_all(written.get(), file.content))
      throw io_error("write", path, parent ? errno : ENOTDIR);
  }
}

std::optional<File> get_below(const Path& root, std::string_view path, size_t most_bytes) {
  const Descriptor parent = descend(root, parent_of(path), Missing::give_up);
  const std::string name(path.empty() ? "." : base_name(path));
  return parent && name != ".." ? file_at(parent.get(), name, most_bytes) : std::nullopt;
}

FileTree get_tree_below(const Path& root, std::string_view folder, const TreeLimits& limits) {
  TreeReader reader(limits);
  reader.read(descend(root, folder, Missing::give_up), "", 0);
  std::ranges::sort(reader.tree.files, {}, &File::path);
  return std::move(reader.tree);
}

void make_removable(const Path& root) {
  open_up(open_folder(AT_FDCWD, root), 0);
}

}  // namespace hone::sandbox
