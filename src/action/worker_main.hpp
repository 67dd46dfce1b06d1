#pragma once

#include <cstddef>
#include <string_view>

namespace hone::action {

// The one argument with which hone starts itself as a worker.
inline constexpr std::string_view worker_argument = "--action-worker";

// A result and its warning, or a body and its headers; or else bytecode, whatever the limit on those.
constexpr size_t largest_frame(size_t body_bytes) {
  return (2 * body_bytes) + (size_t{32} << 20U);
}

// Confines this process, and runs one skill for the hone at the other end of stdin, until that hangs up. Its
// stdout is the file of its Activity.
[[noreturn]] void worker_main();

}  // namespace hone::action
