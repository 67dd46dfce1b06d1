#pragma once

#include <map>

#include "action/browser.hpp"
#include "action/outbound.hpp"
#include "action/redactor.hpp"
#include "action/runner.hpp"
#include "action/worker_process.hpp"

namespace hone::action {

// A call, from when it is asked for until it is answered, which may take more than one worker.
struct Job {
  SkillPointer skill;
  Call call;
  CallHandler done;
  Deadline deadline;
  uint64_t number = 0;
  int crashes = 0;  // Of workers that it was in.
};

// hone's side of a worker process: it makes the worker's requests, watches its time, and takes secrets out of
// all that it says. Every call in it has the same Access, so nothing that the skill keeps can mix two.
class Worker {
 public:
  // What the workers of a Runner share.
  struct Services {
    io::Loop& loop;
    const RunnerOptions& options;
    Browser& browser;
    std::function<void(Job)> hand_back;  // For a job that another worker should run.
  };

  // Throws an Error if the process cannot be started.
  Worker(const Services& services, SkillPointer skill, Access access);

  void start(Job job);
  // It gets no more calls, hands back those that it has not begun, and finishes the rest.
  void retire();
  // Enforces the limits of time. To be called every so often while it has calls.
  void check_time();

  const SkillPointer& skill() const { return skill_; }
  const Access& access() const { return access_; }
  size_t call_count() const { return calls_.size(); }
  bool is_retired() const { return is_retired_; }
  Deadline last_used() const { return last_used_; }
  // For how long one call has kept the others waiting.
  std::chrono::nanoseconds stalled_for() { return process_.activity().turn_length(); }

 private:
  // Requests are counted for the worker as a whole, since calls can share a promise.
  struct Traffic {
    uint64_t requests = 0;
    uint64_t writes = 0;
  };

  struct Running {
    Job job;
    const Action* action = nullptr;
    Traffic before;
  };

  void receive(Frame& frame);
  void fetch(uint32_t id, Fields& fields);
  void answer_fetch(uint32_t id, const HttpOutcome& outcome);
  void use_page(uint32_t id, Fields& fields);
  void refuse(uint32_t id, const RequestError& error);
  void log(uint32_t call, Fields& fields) const;

  void finish(uint32_t id, CallResult result);
  void fail(uint32_t id, Failure failure);
  void recover(const Failure& failure);
  bool can_run_again(const Running& call) const;
  SessionKey session_of(const Job& job) const;

  const Services& services_;
  SkillPointer skill_;
  Access access_;
  Redactor redactor_;
  Outbound outbound_;
  WorkerProcess process_;

  std::map<uint32_t, Running> calls_;
  uint32_t last_call_ = 0;
  Traffic traffic_;
  Deadline last_used_;
  bool is_retired_ = false;
  Failure crash_;
  // For the browser, which may answer after the worker has gone.
  std::shared_ptr<Worker*> self_ = std::make_shared<Worker*>(this);
};

}  // namespace hone::action
