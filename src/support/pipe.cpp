#include "support/pipe.hpp"

#include <fcntl.h>

#include <array>
#include <cerrno>

#include "support/error.hpp"

namespace hone {

Pipe open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw io_error("open", "a pipe", errno);
  return {.read_end = Descriptor(ends[0]), .write_end = Descriptor(ends[1])};
}

}  // namespace hone
