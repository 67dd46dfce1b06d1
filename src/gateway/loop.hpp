#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "support/event_loop.hpp"

namespace hone::gateway {

using io::Task;

// The one thread on which requests are read, calls are made and answers are written. Nothing on it may block.
class EventLoop {
 public:
  io::Loop& context() { return *context_; }

  // From any thread.
  void post(Task task);
  // Once. The descriptor stays the caller's.
  void when_readable(int descriptor, Task task);
  // A signal does not end it. What a task throws comes out of here, and the loop may then be run again.
  void run_until(const std::function<bool()>& is_done);

 private:
  std::shared_ptr<io::Loop> context_ = io::make_loop();
};

// A thread for work that would hold up the loop. It starts on first use, and does its jobs in order.
class Background {
 public:
  // Returns what the loop should do with its result, if anything.
  using Job = std::function<Task()>;

  explicit Background(EventLoop& loop) : loop_(loop) {}

  void run(Job job);

 private:
  void work(const std::stop_token& stop);

  EventLoop& loop_;
  std::mutex mutex_;
  std::condition_variable_any has_jobs_;
  std::vector<Job> jobs_;
  std::jthread thread_;
};

}  // namespace hone::gateway
