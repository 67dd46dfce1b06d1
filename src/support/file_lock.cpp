#include "support/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <cerrno>
#include <thread>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace hone {

FolderLock::FolderLock(const Path& folder, Kind kind, const std::function<void()>& waiting)
    : folder_(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!folder_) throw io_error("open", folder.native(), errno);
  // Polls, because a blocking flock() would restart after Ctrl-C. A file system with no locks goes without.
  const int operation = (kind == Kind::shared ? LOCK_SH : LOCK_EX) | LOCK_NB;
  for (bool is_first = true; flock(folder_.get(), operation) != 0 && errno == EWOULDBLOCK; is_first = false) {
    if (is_first && waiting) waiting();
    throw_if_interrupted();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace hone
