#pragma once

#include "agent/engine.hpp"

namespace hone::agent {

// How an outside agent is spoken of in messages.
struct Speaker {
  std::string title;
  std::string login_hint;  // What to do if it is refused.
};

// Builds one Answer from what an outside agent reports, and tells the listener as it goes. The first ending
// stands: after it, nothing more is recorded.
class Recorder {
 public:
  Recorder(Speaker speaker, const Setup& setup, const Listener& listener)
      : speaker_(std::move(speaker)), setup_(setup), listener_(listener) {}

  void say(std::string text);
  // `arguments` is a JSON object, as text.
  void call(std::string id, std::string name, std::string arguments);
  // A skill counts as activated when a call that loads it, or reads its SKILL.md, returns.
  void return_from(std::string id, std::string_view text, bool is_error);
  // Takes a skill's name or its folder's.
  void activate(std::string_view name);
  // An error that the agent carries on from.
  void remark(std::string text);

  // For each call of the model. One too many is an ending.
  void count_step();
  void end_at_limit();
  // The agent means to ask the model again. It is stopped once that looks hopeless.
  void retry(uint64_t status, std::string_view error);
  // The agent has given up. It is fatal if `diagnose` knows the cause.
  void fail(uint64_t status, std::string_view error);
  // A trial without its tools would measure nothing.
  void lack_server(std::string_view name);
  // `problem` is said of the agent, as in "did not finish in time".
  void end(Ending ending, std::string_view problem, std::string hint = {});

  bool has_ended() const { return answer.ending != Ending::completed; }

  Answer answer;

 private:
  void add(Event event);
  void note_activation(const Event& call, std::string_view result, bool is_error);

  Speaker speaker_;
  const Setup& setup_;
  const Listener& listener_;
  std::map<std::string, size_t> open_calls_;  // Where each is in the transcript.
  std::vector<std::string> activated_;
  size_t steps_ = 0;
  size_t retries_ = 0;  // Since the last sign of progress.
};

}  // namespace hone::agent
