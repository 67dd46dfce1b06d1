// Usage: worker-filter OUTPUT. Writes the seccomp program that confines a worker. Making it at build time
// keeps libseccomp out of hone.
#include <fcntl.h>
#include <linux/futex.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <initializer_list>

int main(int count, char** words) {
  if (count != 2) return 2;
  // A call by another architecture's convention kills the process.
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  int failure = 0;
  const auto allow = [&](int call, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    failure |= seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, conditions.size(), conditions.begin());
  };

  const scmp_arg_cmp is_stdin{.arg = 0, .op = SCMP_CMP_EQ, .datum_a = STDIN_FILENO};
  allow(SCMP_SYS(read), {is_stdin});
  allow(SCMP_SYS(write), {is_stdin});
  // Fresh memory only, and none that can hold code.
  allow(SCMP_SYS(mmap), {{.arg = 2, .op = SCMP_CMP_MASKED_EQ, .datum_a = PROT_EXEC, .datum_b = 0},
                         {.arg = 3, .op = SCMP_CMP_EQ, .datum_a = MAP_PRIVATE | MAP_ANONYMOUS}});
  allow(SCMP_SYS(madvise), {{.arg = 2, .op = SCMP_CMP_EQ, .datum_a = MADV_DONTNEED}});
  for (const int call : {SCMP_SYS(brk), SCMP_SYS(mremap), SCMP_SYS(munmap), SCMP_SYS(poll), SCMP_SYS(ppoll),
                         SCMP_SYS(clock_gettime), SCMP_SYS(gettimeofday), SCMP_SYS(getrandom),
                         SCMP_SYS(restart_syscall), SCMP_SYS(exit_group)}) {
    allow(call);
  }
  // pthread_once, which unwinding an exception goes through, aborts if it may not wake its waiters.
  allow(SCMP_SYS(futex), {{.arg = 1, .op = SCMP_CMP_EQ, .datum_a = FUTEX_WAKE_PRIVATE}});

  const int output = open(words[1], O_WRONLY | O_CREAT | O_TRUNC, 0644);
  return failure == 0 && seccomp_export_bpf(filter, output) == 0 ? 0 : 1;
}
