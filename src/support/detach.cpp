#include "support/detach.hpp"

#include <fcntl.h>

#include <cerrno>

#include "support/deadline.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"
#include "support/pipe.hpp"

namespace hone {

bool detach(const std::function<void()>& prepare) {
  auto [read_end, write_end] = open_pipe();
  const pid_t child = fork();
  if (child < 0) throw io_error("start", "a process", errno);
  if (child > 0) {
    write_end = Descriptor();
    await_input(read_end.get(), no_deadline());
    return false;
  }
  setsid();
  prepare();
  const Descriptor nothing(open("/dev/null", O_RDWR | O_CLOEXEC));
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nothing.get(), stream);
  return true;
}

}  // namespace hone
