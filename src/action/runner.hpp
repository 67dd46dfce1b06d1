#pragma once

#include <functional>
#include <memory>

#include "action/call.hpp"
#include "action/load.hpp"
#include "support/event_loop.hpp"

namespace hone::action {

using CallHandler = std::function<void(CallResult)>;

// Runs calls in workers: one process for each version of a skill and set of credentials, started on demand.
// It never blocks, and is for the one thread that runs `loop`. Workers keep the loop from running out of
// work, so stop it, or destroy the Runner, which ends them all and calls no more handlers.
class Runner {
 public:
  Runner(io::Loop& loop, RunnerOptions options);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  // `done` is called once, from the loop, and never from within this function. It must not throw. Changes to
  // the vault and to allowed hosts count from the next call. To replace a skill, just pass its new version:
  // the worker of the old one finishes its calls, and ends.
  void call(const SkillPointer& skill, Call call, CallHandler done);

  size_t calls_in_flight() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

// The same, one call at a time, on a loop of its own. For one thread at a time.
class BlockingRunner {
 public:
  explicit BlockingRunner(RunnerOptions options);
  BlockingRunner(const BlockingRunner&) = delete;
  BlockingRunner& operator=(const BlockingRunner&) = delete;
  ~BlockingRunner();

  // Throws Interrupted.
  CallResult call(const SkillPointer& skill, Call call);

 private:
  std::shared_ptr<io::Loop> loop_;
  Runner runner_;
};

}  // namespace hone::action
