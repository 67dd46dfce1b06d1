#include <fcntl.h>
#include <sched.h>

#include <cerrno>
#include <cstdio>
#include <ctime>

#include "support/error.hpp"
#include "support/platform.hpp"

namespace hone::platform {

Path running_program() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

bool exchange(const Path& first, const Path& second) {
  if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) return true;
  // EXDEV is overlayfs refusing to rename a folder of a lower layer.
  if (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP || errno == EXDEV) return false;
  throw io_error("replace", second.native(), errno);
}

unsigned processor_count() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? static_cast<unsigned>(CPU_COUNT(&allowed)) : 1;
}

int64_t file_clock() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  return (now.tv_sec * 1'000'000'000) + now.tv_nsec;
}

}  // namespace hone::platform
