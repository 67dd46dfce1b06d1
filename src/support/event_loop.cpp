#include "support/event_loop.hpp"

#include <fcntl.h>
#include <sys/socket.h>

#include <array>
#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/steady_timer.hpp>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace hone::io {
namespace {

namespace asio = boost::asio;
using Status = boost::system::error_code;
using Protocol = asio::generic::stream_protocol;
using RawSocket = asio::basic_stream_socket<Protocol, Loop::executor_type>;
using RawTimer =
    asio::basic_waitable_timer<std::chrono::steady_clock, asio::wait_traits<std::chrono::steady_clock>,
                               Loop::executor_type>;

constexpr size_t read_size = size_t{32} << 10U;
constexpr size_t most_kept_capacity = size_t{256} << 10U;

}  // namespace

std::shared_ptr<Loop> make_loop() {
  return std::make_shared<Loop>(1);
}

void run_until(Loop& loop, const std::function<bool()>& is_done) {
  constexpr std::chrono::milliseconds interrupt_check(50);
  loop.restart();
  while (!is_done()) {
    loop.run_one_for(interrupt_check);
    throw_if_interrupted();
  }
}

struct Timer::State {
  explicit State(Loop& loop) : timer(loop.get_executor()) {}

  RawTimer timer;
  Task task;
  // Asio cannot cancel a handler that it has already queued.
  uint64_t generation = 0;
};

Timer::Timer(Loop& loop) : state_(std::make_shared<State>(loop)) {}

Timer::~Timer() {
  state_->task = nullptr;
}

void Timer::start(std::chrono::milliseconds delay, Task task) {
  state_->task = std::move(task);
  state_->timer.expires_after(delay);
  state_->timer.async_wait([weak = std::weak_ptr(state_), generation = ++state_->generation](Status) {
    const auto state = weak.lock();
    if (state && state->generation == generation && state->task) std::exchange(state->task, nullptr)();
  });
}

void Timer::cancel() {
  state_->task = nullptr;
}

bool Timer::is_running() const {
  return state_->task != nullptr;
}

struct Socket::State : std::enable_shared_from_this<State> {
  explicit State(Loop& owner) : loop(owner), socket(owner.get_executor()) {}

  void read_more() {
    if (is_reading || is_paused || !socket.is_open()) return;
    is_reading = true;
    socket.async_read_some(asio::buffer(inbox), [self = shared_from_this()](Status status, size_t size) {
      self->is_reading = false;
      if (!self->socket.is_open()) return;
      if (status) return self->events.closed();
      self->events.data({self->inbox.data(), size});
      self->read_more();
    });
  }

  void flush() {
    if (!socket.is_open()) return;
    const ssize_t count =
        send(socket.native_handle(), outbox.data() + sent, outbox.size() - sent, MSG_DONTWAIT | MSG_NOSIGNAL);
    // After an error the rest is dropped. The reader hears of it once it has read what did arrive.
    if (count < 0 && errno != EAGAIN) sent = outbox.size();
    if (count > 0) sent += static_cast<size_t>(count);
    if (sent >= outbox.size() / 2) outbox.erase(0, std::exchange(sent, 0));
    if (!outbox.empty()) {
      return socket.async_wait(RawSocket::wait_write, [self = shared_from_this()](Status) { self->flush(); });
    }
    if (outbox.capacity() > most_kept_capacity) outbox.shrink_to_fit();
    is_writing = false;
    if (events.drained) events.drained();
  }

  void accept(std::function<void(const Descriptor&)> accepted) {
    socket.async_wait(
        RawSocket::wait_read, [self = shared_from_this(), accepted = std::move(accepted)](Status) {
          if (!self->socket.is_open()) return;
          const Descriptor client(accept4(self->socket.native_handle(), nullptr, nullptr, SOCK_CLOEXEC));
          if (client) accepted(client);
          self->accept(accepted);
        });
  }

  Loop& loop;
  RawSocket socket;
  Events events;
  std::string outbox;
  size_t sent = 0;
  bool is_reading = false;
  bool is_paused = false;
  bool is_writing = false;
  std::array<char, read_size> inbox;
};

Socket::Socket(Loop& loop, const Descriptor& descriptor) : state_(std::make_shared<State>(loop)) {
  const int own = fcntl(descriptor.get(), F_DUPFD_CLOEXEC, 0);
  if (own < 0) throw io_error("open", "a socket", errno);
  // Of the protocol, Asio looks only at whether it is a stream.
  state_->socket.assign(Protocol(AF_UNSPEC, 0), own);
}

Socket::~Socket() {
  Status ignored;
  if (state_) std::ignore = state_->socket.close(ignored);
}

void Socket::await_connection(std::function<void(int)> done) {
  state_->socket.async_wait(RawSocket::wait_write, [state = state_, done = std::move(done)](Status) {
    if (!state->socket.is_open()) return;
    int error = 0;
    socklen_t size = sizeof error;
    getsockopt(state->socket.native_handle(), SOL_SOCKET, SO_ERROR, &error, &size);
    done(error);
  });
}

void Socket::accept(std::function<void(const Descriptor&)> accepted) {
  state_->accept(std::move(accepted));
}

void Socket::read(Events events) {
  state_->events = std::move(events);
  state_->read_more();
}

void Socket::pause() {
  state_->is_paused = true;
}

void Socket::resume() {
  state_->is_paused = false;
  state_->read_more();
}

std::string& Socket::outbox() {
  if (!std::exchange(state_->is_writing, true))
    asio::post(state_->loop, [state = state_] { state->flush(); });
  return state_->outbox;
}

size_t Socket::unsent() const {
  return state_->outbox.size() - state_->sent;
}

SocketPair open_socket_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw io_error("open", "a socket", errno);
  return {.ours = Descriptor(ends[0]), .theirs = Descriptor(ends[1])};
}

}  // namespace hone::io
