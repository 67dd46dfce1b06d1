#include "support/detach.hpp"

#include <fcntl.h>

#include <array>
#include <cerrno>

#include "support/deadline.hpp"
#include "support/descriptor.hpp"
#include "support/error.hpp"

namespace hone {

bool detach(const std::function<void()>& prepare) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw io_error("open", "a pipe", errno);
  const Descriptor read_end(ends[0]);
  Descriptor write_end(ends[1]);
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
