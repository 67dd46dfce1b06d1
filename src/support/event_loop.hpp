#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "support/descriptor.hpp"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): it is Asio's.
}

// Timers and sockets on an Asio loop that one thread runs, without Asio's headers. Destroying one cancels its
// handlers, and a handler may destroy the object that called it.
namespace hone::io {

using Loop = boost::asio::io_context;
using Task = std::function<void()>;

std::shared_ptr<Loop> make_loop();
// Throws Interrupted.
void run_until(Loop& loop, const std::function<bool()>& is_done);

class Timer {
 public:
  explicit Timer(Loop& loop);
  Timer(const Timer&) = delete;
  Timer& operator=(const Timer&) = delete;
  ~Timer();

  // Replaces any earlier task.
  void start(std::chrono::milliseconds delay, Task task);
  void cancel();
  bool is_running() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// A stream socket.
class Socket {
 public:
  struct Events {
    std::function<void(std::string_view bytes)> data;
    Task closed;   // By the other end, or by an error.
    Task drained;  // Optional: all that was written has been sent.
  };

  Socket() = default;
  // Keeps a duplicate of the descriptor. Throws an Error if there are too many.
  Socket(Loop& loop, const Descriptor& descriptor);
  Socket(Socket&& other) noexcept = default;
  Socket& operator=(Socket&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~Socket();

  explicit operator bool() const { return state_ != nullptr; }

  // For one whose connect() is in progress. `done` gets 0 or an errno value.
  void await_connection(std::function<void(int error)> done);
  // For one that listens.
  void accept(std::function<void(const Descriptor&)> accepted);

  void read(Events events);
  void pause();
  void resume();

  // What is appended here within one turn of the loop goes out in one system call.
  std::string& outbox();
  size_t unsent() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

struct SocketPair {
  Descriptor ours;
  Descriptor theirs;
};

SocketPair open_socket_pair();

}  // namespace hone::io
