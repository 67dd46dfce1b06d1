#include "action/confinement.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <functional>

namespace hone::action {
namespace {

// Whether the kernel refuses the call to a confined child.
bool is_refused(const std::function<long()>& call) {
  const pid_t child = fork();
  if (child == 0) {
    confine_this_process(size_t{8} << 30U);
    _exit(call() == -1 && errno == EPERM ? 0 : 1);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

long map_memory(int protection) {
  return syscall(SYS_mmap, nullptr, 4096, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

TEST(Confinement, BarsFilesSocketsAndPrograms) {
  EXPECT_TRUE(is_refused([] { return open("/dev/null", O_RDONLY); }));
  EXPECT_TRUE(is_refused([] { return access("/dev/null", F_OK); }));
  EXPECT_TRUE(is_refused([] { return socket(AF_UNIX, SOCK_STREAM, 0); }));
  EXPECT_TRUE(is_refused([] { return execl("/bin/false", "false", nullptr); }));
  EXPECT_TRUE(is_refused([] { return fork(); }));
  EXPECT_TRUE(is_refused([test = getpid()] { return kill(test, 0); }));
  EXPECT_TRUE(is_refused([] { return write(STDERR_FILENO, "", 0); }));
}

TEST(Confinement, GivesMemoryButNoneThatCanHoldCode) {
  EXPECT_FALSE(is_refused([] { return map_memory(PROT_READ | PROT_WRITE); }));
  EXPECT_TRUE(is_refused([] { return map_memory(PROT_READ | PROT_EXEC); }));
}

}  // namespace
}  // namespace hone::action
