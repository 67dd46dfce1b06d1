#include "action/channel.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/platform.hpp"

namespace hone::action {
namespace {

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// In a session of its own, so that Ctrl-C leaves it to finish its calls.
pid_t start(Channel::Child& child, int input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, child.output >= 0 ? child.output : STDERR_FILENO, STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

  pid_t id = 0;
  const int failure =
      posix_spawn(&id, child.arguments[0].c_str(), &actions, &attributes,
                  null_terminated(child.arguments).data(), null_terminated(child.environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw io_error("start", child.arguments[0], failure);
  note_child_group(id);
  return id;
}

}  // namespace

Channel::Channel(io::Loop& loop, Child child, size_t largest_frame, Events events)
    : events_(std::move(events)), reader_(largest_frame) {
  const io::SocketPair ends = io::open_socket_pair();
  socket_ = io::Socket(loop, ends.ours);
  socket_.read({.data = [this](std::string_view bytes) { receive(bytes); }, .closed = [this] { end(); }});
  child_ = start(child, ends.theirs.get());
}

void Channel::send(FrameKind kind, uint32_t id, std::initializer_list<std::string_view> fields) {
  if (socket_) append_frame(socket_.outbox(), kind, id, fields);
}

void Channel::close(std::chrono::milliseconds grace) {
  socket_ = {};
  if (child_ == 0) return;
  if (grace.count() > 0) {
    const Descriptor exit = platform::exit_descriptor(child_);
    pollfd source{.fd = exit.get(), .events = POLLIN};
    poll(&source, 1, static_cast<int>(grace.count()));
  }
  kill(-child_, SIGKILL);
  forget_child_group(child_);
  waitpid(std::exchange(child_, 0), nullptr, 0);
}

void Channel::receive(std::string_view bytes) {
  reader_.add(bytes);
  try {
    while (socket_) {
      std::optional<Frame> frame = reader_.next();
      if (!frame) return;
      events_.frame(*frame);
    }
  } catch (const BadFrame&) {
    end();
  }
}

void Channel::end() {
  close();
  events_.ended();
}

}  // namespace hone::action
