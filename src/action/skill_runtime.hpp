#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "action/activity.hpp"
#include "action/outbox.hpp"
#include "script/context.hpp"
#include "support/deadline.hpp"

namespace hone::action {

struct SkillSetup {
  std::string bytecode;
  std::string credentials;  // JSON.
  Limits limits;
};

// A skill in QuickJS, inside a worker. Its calls take turns. A turn is one event (the start of a call, a
// response, a timer) and every promise reaction that follows from it, and all that happens in a turn is put
// down to the call that the event belongs to: time, memory, new requests and timers, unhandled rejections.
class SkillRuntime {
 public:
  SkillRuntime(SkillSetup setup, Activity& activity, Outbox& outbox);

  void handle(Frame& frame);
  void run_due_timers();
  std::optional<Deadline> next_timer() const;

 private:
  struct RunningCall {
    std::chrono::nanoseconds computed{};
    int64_t allocated = 0;  // Less what it freed.
    size_t log_entries = 0;
    std::vector<uint32_t> passing_timers;  // Those that end with it.
  };

  // A request or a timer. It may outlive its call, since other calls may be waiting on a promise of it.
  struct Wait {
    uint32_t call = 0;
    script::Value on_success;
    script::Value on_error;
    std::optional<Deadline> due;
  };

  script::Value make_host();
  void add_request_functions(const script::Value& host);
  void add_outcome_functions(const script::Value& host);

  void start_call(uint32_t id, const std::function<void()>& begin);
  void inspect(uint32_t id, Fields& fields);
  void start_skill();
  void resume(Frame& frame);

  void take_turn(uint32_t id, const std::function<void()>& work);
  void run_to_rest(const std::function<void()>& work);
  void report_endings();
  void end_call(uint32_t id);
  void abandon(uint32_t id);

  uint32_t add_wait(Wait wait);
  std::optional<Wait> take_wait(uint32_t id);
  void cancel(uint32_t id);
  void check_request(size_t bytes) const;
  void finish(uint32_t id, CallResult result);

  SkillSetup setup_;
  Activity& activity_;
  Outbox& outbox_;
  script::Context context_;
  script::Value host_;
  script::Value exports_;
  script::Value call_function_;
  bool has_started_ = false;

  std::unordered_map<uint32_t, RunningCall> calls_;
  RunningCall outside_calls_;
  uint32_t current_ = 0;
  // Held until the turn ends, when a rejection may yet turn one into a failure.
  std::vector<std::pair<uint32_t, CallResult>> endings_;

  std::unordered_map<uint32_t, Wait> waits_;
  std::set<std::pair<Deadline, uint32_t>> timers_;
  uint32_t next_wait_ = 0;
};

}  // namespace hone::action
