#pragma once

#include "action/activity.hpp"
#include "action/call.hpp"
#include "action/channel.hpp"

namespace hone::action {

// hone itself, started again with no environment, as worker_main.
class WorkerProcess {
 public:
  WorkerProcess(io::Loop& loop, const Limits& limits, Channel::Events events);

  // The first message to send. A worker that is to inspect a bundle has no bytecode yet.
  void set_up(std::string_view bytecode, const Credentials& credentials);

  Channel& channel() { return channel_; }
  Activity& activity() { return *activity_; }

 private:
  WorkerProcess(io::Loop& loop, const Limits& limits, Channel::Events events, const Descriptor& shared);

  Limits limits_;
  std::shared_ptr<Activity> activity_;
  Channel channel_;
};

// The fields of a FrameKind::failure.
Failure read_failure(Fields& fields);

}  // namespace hone::action
