#include <fcntl.h>
#include <link.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>

#include <cerrno>
#include <cstdio>
#include <ctime>

#include "support/error.hpp"
#include "support/platform.hpp"

namespace hone::platform {
namespace {

// These are newer than the C library that hone is built against.
constexpr long pidfd_open_call = 434;
constexpr long close_range_call = 436;
constexpr unsigned close_range_on_exec = 4;

}  // namespace

Path running_program() {
  return std::filesystem::read_symlink("/proc/self/exe");
}

bool exchange(const Path& first, const Path& second) {
  if (renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0) return true;
  // EXDEV is overlayfs refusing to rename a folder of a lower layer.
  if (errno == EINVAL || errno == ENOSYS || errno == EOPNOTSUPP || errno == EXDEV) return false;
  throw io_error("replace", second.native(), errno);
}

Descriptor memory_file(std::string_view content) {
  Descriptor file(memfd_create("hone", MFD_CLOEXEC));
  if (!file || !write_all(file.get(), content) || lseek(file.get(), 0, SEEK_SET) != 0)
    throw io_error("make", "a file in memory", errno);
  return file;
}

Descriptor exit_descriptor(int process) {
  return Descriptor(static_cast<int>(syscall(pidfd_open_call, process, 0)));
}

void withhold_descriptors() {
  syscall(close_range_call, STDERR_FILENO + 1, ~0U, close_range_on_exec);
}

std::vector<Path> loaded_libraries() {
  std::vector<Path> paths;
  const auto note = [](dl_phdr_info* library, size_t /*size*/, void* found) {
    if (library->dlpi_name[0] == '/')
      static_cast<std::vector<Path>*>(found)->emplace_back(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(note, &paths);
  return paths;
}

void forbid_inspection() {
  prctl(PR_SET_DUMPABLE, 0);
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
