#include "support/replace.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <ctime>
#include <map>

#include "support/cache.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"
#include "support/platform.hpp"

namespace hone {
namespace {

constexpr std::string_view staging_suffix = ".hone-stage";

// A receipt is the digest of what hone last wrote at a path. Losing one costs a needless backup, never a
// file.
constexpr std::string_view receipts = "receipts-1";

// Path below the target, to a fingerprint of what is there. A target that is a file has the empty path.
using Contents = std::map<std::string, std::string>;

std::string fingerprint(std::string_view content, bool executable) {
  return quick_hash(content) + (executable ? "x" : "");
}

std::string digest(const Contents& contents) {
  std::string all;
  for (const auto& [path, mark] : contents) all.append(path).append(1, '\0').append(mark).append(1, '\0');
  return quick_hash(all);
}

void add_contents(Contents& contents, const Path& place, const std::string& path) {
  const FileStatus status = link_status_of(place);
  if (status.type == FileType::file && status.size <= default_read_limit) {
    contents[path] = fingerprint(read_file(place), status.executable);
  } else if (status.type == FileType::folder) {
    const size_t before = contents.size();
    for (const FolderEntry& entry : list_folder(place)) {
      const std::string below = path_in(path, entry.name);
      if (!is_left_by_use(below)) add_contents(contents, place / entry.name, below);
    }
    if (contents.size() == before && !path.empty() && base_name(path) != "__pycache__")
      contents[path] = "empty folder";
  } else if (status.type != FileType::absent) {
    contents[path] = "not ours";
  }
}

Contents contents_of(const Path& target) {
  Contents contents;
  add_contents(contents, target, "");
  return contents;
}

// The folder beside a target where its next version is made. Its name is fixed, so that a run cleans up after
// a killed one, and it is locked, so that two runs take turns.
class Stage {
 public:
  explicit Stage(const Path& target)
      : folder_(target.parent_path() / formatted(".{}{}", target.filename().native(), staging_suffix)) {
    while (!try_to_lock()) {
    }
    for (const FolderEntry& entry : list_folder(folder_)) remove_tree(folder_ / entry.name);
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() {
    std::error_code ignored;
    if (rmdir(folder_.c_str()) != 0) std::filesystem::remove_all(folder_, ignored);
  }

  Path next() const { return folder_ / "next"; }
  Path previous() const { return folder_ / "previous"; }

 private:
  // False if the run that we waited for removed the folder.
  bool try_to_lock() {
    if (mkdir(folder_.c_str(), 0777) != 0 && errno != EEXIST) {
      if (errno != ENOENT) throw io_error("write in", folder_.parent_path().native(), errno);
      create_folders(folder_);
    }
    lock_ = Descriptor(open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
    if (!lock_ && errno == ENOENT) return false;
    if (!lock_) throw io_error("open", folder_.native(), errno);
    flock(lock_.get(), LOCK_EX);
    struct stat locked{};
    return fstat(lock_.get(), &locked) == 0 && locked.st_ino == link_status_of(folder_).inode;
  }

  Path folder_;
  Descriptor lock_;
};

void move(const Path& from, const Path& to) {
  if (rename(from.c_str(), to.c_str()) != 0) throw io_error("replace", to.native(), errno);
}

// Swaps rather than renames even for a file: ext4 makes a rename over an existing file wait for the disk.
void swap_in(const Stage& stage, const Path& target) {
  if (!is_taken(target)) return move(stage.next(), target);
  if (platform::exchange(stage.next(), target)) return;
  if (is_folder(target) && rename(target.c_str(), stage.previous().c_str()) != 0) remove_tree(target);
  move(stage.next(), target);
}

Path new_backup_folder() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 32> time{};
  std::strftime(time.data(), time.size(), "%Y-%m-%d-%H%M%S", localtime_r(&now, &local));
  const Path backups = data_folder() / "backups";
  create_folders(backups);
  std::string folder = backups / formatted("{}-XXXXXX", std::string_view(time.data()));
  if (mkdtemp(folder.data()) == nullptr) throw io_error("create the folder", folder, errno);
  return folder;
}

void write_tree(const Path& root, const Tree& tree) {
  create_folders(root);
  std::string_view folder;
  for (const TreeFile& file : tree) {
    if (std::exchange(folder, parent_of(file.path)) != folder) create_folders(root / folder);
    create_file(root / file.path, file.content, file.executable);
  }
}

// The one file that differs, if everything else is the same. Swapping just that is as atomic, and much
// quicker.
const TreeFile* only_difference(const Tree& tree, const Contents& wanted, const Contents& present) {
  if (wanted.size() != present.size()) return nullptr;
  const TreeFile* different = nullptr;
  for (const TreeFile& file : tree) {
    const auto found = present.find(file.path);
    if (found == present.end()) return nullptr;
    if (found->second != wanted.at(file.path) && std::exchange(different, &file) != nullptr) return nullptr;
  }
  return different;
}

// `prepare` makes the next version in the stage, and returns the path that it is to replace.
template <class Prepare>
Replacement replace(const Path& target, const Contents& wanted, Foreign foreign, const Prepare& prepare) {
  const Stage stage(target);
  const Contents present = contents_of(target);
  Replacement result{.changed = present != wanted};
  if (result.changed) {
    const Path replaced = prepare(stage, present);
    if (foreign == Foreign::back_up && !present.empty() &&
        cache_get(receipts, target.native()) != digest(present)) {
      result.backup = back_up(target);
    }
    swap_in(stage, replaced);
  }
  cache_put(receipts, target.native(), digest(wanted));
  return result;
}

}  // namespace

Replacement replace_tree(const Path& target, const Tree& tree, Foreign foreign) {
  Contents wanted;
  for (const TreeFile& file : tree) wanted[file.path] = fingerprint(file.content, file.executable);
  return replace(target, wanted, foreign, [&](const Stage& stage, const Contents& present) {
    if (const TreeFile* file = only_difference(tree, wanted, present)) {
      create_file(stage.next(), file->content, file->executable);
      return target / file->path;
    }
    write_tree(stage.next(), tree);
    return target;
  });
}

Replacement replace_file(const Path& target, std::string_view content, Foreign foreign) {
  return replace(target, {{"", fingerprint(content, false)}}, foreign,
                 [&](const Stage& stage, const Contents&) {
                   create_file(stage.next(), content);
                   return target;
                 });
}

void overwrite_with_tree(const Path& target, const Tree& tree) {
  const Stage stage(target);
  write_tree(stage.next(), tree);
  swap_in(stage, target);
}

bool overwrite_with_link(const Path& target, const Path& destination) {
  if (symlink(destination.c_str(), target.c_str()) == 0) return true;
  const Stage stage(target);
  if (symlink(destination.c_str(), stage.next().c_str()) != 0) {
    if (errno == EPERM || errno == EOPNOTSUPP) return false;
    throw io_error("link", target.native(), errno);
  }
  swap_in(stage, target);
  return true;
}

// Copies rather than moves, so that the target is never missing.
Path back_up(const Path& target) {
  using std::filesystem::copy_options;
  Path backup = new_backup_folder() / target.filename();
  std::error_code error;
  std::filesystem::copy(target, backup, copy_options::recursive | copy_options::copy_symlinks, error);
  if (error) throw io_error("back up", target.native(), error.value());
  return backup;
}

void remove_stale_stages(const Path& folder) {
  if (!is_folder(folder)) return;
  for (const auto& [name, type] : list_folder(folder)) {
    if (type != FileType::folder || !is_staging_folder(name) || name.size() <= staging_suffix.size() + 1)
      continue;
    // Taking a stage waits for a run that is still using it, and leaving it removes it.
    const Stage stage(folder / name.substr(1, name.size() - staging_suffix.size() - 1));
  }
}

void rewrite_file(const Path& path, std::string_view content) {
  const Path target = real_path(path);
  const Stage stage(target);
  create_file(stage.next(), content);
  // Unlike build output, this cannot be made again, so it reaches the disk before the old version goes.
  const Descriptor staged(open(stage.next().c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (stat(target.c_str(), &status) == 0) {
    std::ignore = fchown(staged.get(), status.st_uid, status.st_gid);
    fchmod(staged.get(), status.st_mode);
  }
  if (fsync(staged.get()) != 0) throw io_error("write", target.native(), errno);
  move(stage.next(), target);
}

bool remove_output(const Path& target, Foreign foreign) {
  if (!is_taken(target)) return true;
  const Stage stage(target);
  if (foreign == Foreign::back_up && cache_get(receipts, target.native()) != digest(contents_of(target)))
    return false;
  move(target, stage.previous());
  return true;
}

bool is_left_by_use(std::string_view path) {
  return base_name(path) == ".DS_Store" ||
         (path.ends_with(".pyc") && base_name(parent_of(path)) == "__pycache__");
}

bool is_staging_folder(std::string_view name) {
  return name.starts_with('.') && name.ends_with(staging_suffix);
}

}  // namespace hone
