#pragma once

#include <functional>

#include "action/frames.hpp"
#include "support/event_loop.hpp"
#include "support/process.hpp"

namespace hone::action {

// A child that speaks in frames, over a socket that is its stdin. It ends with this object.
class Channel {
 public:
  // Neither may destroy the Channel.
  struct Events {
    std::function<void(Frame&)> frame;  // It may throw BadFrame.
    io::Task ended;                     // The child died, or sent a bad frame and was ended.
  };

  // The child has no variables but those of `launch`. Its stdout is `output`, if that is given; all else that
  // it prints is discarded, as it could hold a secret.
  Channel(io::Loop& loop, Launch launch, size_t largest_frame, Events events, int output = -1);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;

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
  std::optional<Process> child_;
};

}  // namespace hone::action
