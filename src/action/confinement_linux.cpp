#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <vector>

#include "action/confinement.hpp"
#include "support/embedded.hpp"
#include "support/error.hpp"

namespace hone::action {
namespace {

// It is newer than the C library that hone is built against.
constexpr long close_range_call = 436;

void lower_limit(decltype(RLIMIT_AS) resource, rlim_t value) {
  const rlimit limit{.rlim_cur = value, .rlim_max = value};
  // It fails only if the limit is lower already.
  setrlimit(resource, &limit);
}

}  // namespace

std::string worker_program() {
  return "/proc/self/exe";
}

void confine_this_process(size_t most_memory) {
  prctl(PR_SET_NAME, "hone-worker");
  // What hone itself inherited. The filter makes these useless, but holding a socket would keep it open.
  syscall(close_range_call, STDERR_FILENO + 1, ~0U, 0);
  lower_limit(RLIMIT_AS, most_memory);
  // A core file would hold the credentials.
  lower_limit(RLIMIT_CORE, 0);

  const std::string_view bytes = embedded_file("worker-filter");
  std::vector<sock_filter> filter(bytes.size() / sizeof(sock_filter));
  std::memcpy(filter.data(), bytes.data(), bytes.size());
  const sock_fprog program{.len = static_cast<unsigned short>(filter.size()), .filter = filter.data()};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    throw io_error("confine", "the worker with seccomp, which this system must allow", errno);
}

}  // namespace hone::action
