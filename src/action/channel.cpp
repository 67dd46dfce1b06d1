#include "action/channel.hpp"

namespace hone::action {

Channel::Channel(io::Loop& loop, Launch launch, size_t largest_frame, Events events, int output)
    : events_(std::move(events)), reader_(largest_frame) {
  const io::SocketPair ends = io::open_socket_pair();
  socket_ = io::Socket(loop, ends.ours);
  socket_.read({.data = [this](std::string_view bytes) { receive(bytes); }, .closed = [this] { end(); }});
  launch.inherits_environment = false;
  launch.streams = Streams::inherit;
  launch.descriptors = {ends.theirs.get(), output};
  launch.errors_file = "/dev/null";
  if (output < 0) launch.output_file = "/dev/null";
  child_.emplace(launch);
}

void Channel::send(FrameKind kind, uint32_t id, std::initializer_list<std::string_view> fields) {
  if (socket_) append_frame(socket_.outbox(), kind, id, fields);
}

void Channel::close(std::chrono::milliseconds grace) {
  socket_ = {};
  if (child_ && grace.count() > 0) child_->stop(grace);
  child_.reset();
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
