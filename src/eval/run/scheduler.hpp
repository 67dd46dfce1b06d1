#pragma once

#include "eval/report/report.hpp"
#include "eval/run/laboratory.hpp"

namespace hone::eval {

// Each is called on the thread that called Scheduler::perform.
struct Observer {
  std::function<void(const Task&)> started;
  std::function<void(const Task&, const Trial&)> finished;
  std::function<void()> tick;  // A few times a second.
};

// Why no more trials start.
struct Stop {
  enum class Cause : uint8_t { fatal, budget };

  Cause cause = Cause::fatal;
  std::string reason;
  std::string hint;
};

// Runs trials in parallel, within one budget over all its calls.
class Scheduler {
 public:
  using Work = std::function<Trial(const Task&)>;

  Scheduler(Laboratory& laboratory, Budget budget, Observer observer);

  // The trials, in the order of the tasks, less those that never started because of a stop. On Ctrl-C it
  // throws Interrupted, once the observer has had each that finished. By default the work is
  // Laboratory::perform.
  std::vector<Trial> perform(std::span<const Task> tasks, const Work& work = {});

  const std::optional<Stop>& stop() const { return stop_; }
  const Tally& tally() const { return tally_; }

 private:
  class Batch;

  void account_for(const Trial& trial);

  Laboratory& laboratory_;
  Budget budget_;
  Observer observer_;
  Tally tally_;
  std::optional<Stop> stop_;
};

}  // namespace hone::eval
