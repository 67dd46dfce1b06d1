#pragma once

#include <sys/types.h>

#include <functional>
#include <vector>

#include "action/frames.hpp"
#include "support/event_loop.hpp"

namespace hone::action {

// A child that speaks in frames, over a socket that is its stdin. It ends with this object.
class Channel {
 public:
  struct Child {
    std::vector<std::string> arguments;    // The first is the program's path.
    std::vector<std::string> environment;  // All of it.
    int output = -1;                       // Its stdout. Else that is discarded, as its stderr always is.
  };

  // Neither may destroy the Channel.
  struct Events {
    std::function<void(Frame&)> frame;  // It may throw BadFrame.
    io::Task ended;                     // The child died, or sent a bad frame and was ended.
  };

  Channel(io::Loop& loop, Child child, size_t largest_frame, Events events);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel() { close(); }

  void send(FrameKind kind, uint32_t id, std::initializer_list<std::string_view> fields = {});
  size_t unsent() const { return socket_ ? socket_.unsent() : 0; }
  // No event follows. The child is killed, after `grace` in which it may end by itself.
  void close(std::chrono::milliseconds grace = {});

 private:
  void receive(std::string_view bytes);
  void end();

  Events events_;
  FrameReader reader_;
  io::Socket socket_;
  pid_t child_ = 0;
};

}  // namespace hone::action
