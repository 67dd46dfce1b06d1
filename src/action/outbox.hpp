#pragma once

#include <unistd.h>

#include <string>

#include "action/call.hpp"
#include "action/frames.hpp"
#include "support/descriptor.hpp"

namespace hone::action {

// What a worker has yet to write to hone.
class Outbox {
 public:
  void send(FrameKind kind, uint32_t id, std::initializer_list<std::string_view> fields = {}) {
    append_frame(bytes_, kind, id, fields);
    if (bytes_.size() > batch_size) flush();
  }

  void send_failure(uint32_t call, const Failure& failure) {
    send(FrameKind::failure, call,
         {std::to_string(static_cast<int>(failure.kind)), failure.code, failure.message, failure.details});
  }

  // Exits if hone has gone.
  void flush() {
    if (!write_all(STDIN_FILENO, bytes_)) _exit(0);
    bytes_.clear();
    if (bytes_.capacity() > 4 * batch_size) bytes_.shrink_to_fit();
  }

 private:
  static constexpr size_t batch_size = size_t{32} << 10U;

  std::string bytes_;
};

}  // namespace hone::action
