#include "eval/run/scheduler.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace hone::eval {
namespace {

constexpr std::chrono::milliseconds tick_time{250};

bool lacks_cost(const Spending& spent, bool has_run) {
  return !spent.cost && (has_run || spent.usage.total() > 0);
}

}  // namespace

// Each trial has a thread of its own, which ends with it. All else happens on the caller's.
class Scheduler::Batch {
 public:
  Batch(Scheduler& scheduler, std::span<const Task> tasks, const Work& work)
      : scheduler_(scheduler), tasks_(tasks), work_(work), trials_(tasks.size()) {}

  std::vector<Trial> perform() {
    const Observer& observer = scheduler_.observer_;
    while (may_start() || !running_.empty()) {
      try {
        while (may_start() && running_.size() < scheduler_.laboratory_.suite().parallelism) start(next_++);
        if (const std::optional<Ended> ended = await_one()) take(*ended);
        if (observer.tick) observer.tick();
        throw_if_interrupted();
      } catch (...) {
        if (!failure_) failure_ = std::current_exception();
      }
    }
    if (failure_) std::rethrow_exception(failure_);
    trials_.resize(next_);
    return std::move(trials_);
  }

 private:
  struct Ended {
    size_t index;
    std::exception_ptr failure;
  };

  bool may_start() const { return next_ < tasks_.size() && !scheduler_.stop_ && !failure_; }

  void start(size_t index) {
    if (scheduler_.observer_.started) scheduler_.observer_.started(tasks_[index]);
    running_.emplace(index, [this, index] {
      Ended ended{index};
      try {
        trials_[index] = work_ ? work_(tasks_[index]) : scheduler_.laboratory_.perform(tasks_[index]);
      } catch (...) {
        ended.failure = std::current_exception();
      }
      const std::scoped_lock lock(mutex_);
      ended_.push_back(std::move(ended));
      has_ended_.notify_one();
    });
  }

  std::optional<Ended> await_one() {
    std::unique_lock lock(mutex_);
    if (!has_ended_.wait_for(lock, tick_time, [&] { return !ended_.empty(); })) return std::nullopt;
    Ended ended = std::move(ended_.front());
    ended_.erase(ended_.begin());
    return ended;
  }

  void take(const Ended& ended) {
    running_.erase(ended.index);
    if (ended.failure) std::rethrow_exception(ended.failure);
    scheduler_.account_for(trials_[ended.index]);
    if (scheduler_.observer_.finished)
      scheduler_.observer_.finished(tasks_[ended.index], trials_[ended.index]);
  }

  Scheduler& scheduler_;
  std::span<const Task> tasks_;
  const Work& work_;
  std::vector<Trial> trials_;
  size_t next_ = 0;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::vector<Ended> ended_;
  std::map<size_t, std::jthread> running_;
};

Scheduler::Scheduler(Laboratory& laboratory, Budget budget, Observer observer)
    : laboratory_(laboratory), budget_(budget), observer_(std::move(observer)) {}

std::vector<Trial> Scheduler::perform(std::span<const Task> tasks, const Work& work) {
  return Batch(*this, tasks, work).perform();
}

void Scheduler::account_for(const Trial& trial) {
  const Trial paid = {.status = trial.status,
                      .milliseconds = trial.milliseconds,
                      .spent = trial.is_reused ? Spending() : trial.spent,
                      .judge_spent = trial.judge_spent};

  tally_.add(paid);
  if (stop_) return;
  const bool has_run = trial.is_sample() && !trial.is_reused;
  const auto stop_for_budget = [&](std::string reason, std::string hint) {
    stop_ = {Stop::Cause::budget, std::move(reason), std::move(hint)};
  };
  const uint64_t tokens = tally_.spent.usage.total() + tally_.judge_spent.usage.total();
  const double dollars = tally_.spent.cost.value_or(0) + tally_.judge_spent.cost.value_or(0);
  if (trial.is_fatal && !trial.is_reused) {
    stop_ = {Stop::Cause::fatal, trial.error, trial.hint};
  } else if (budget_.dollars > 0 &&
             (lacks_cost(paid.spent, has_run) || lacks_cost(paid.judge_spent, false))) {
    stop_for_budget("the engine or the judge does not say what it costs, so --max-cost cannot be kept",
                    "use --max-tokens");
  } else if (budget_.tokens > 0 && has_run && !paid.spent.is_known) {
    stop_for_budget("the engine does not count its tokens, so --max-tokens cannot be kept", "leave it out");
  } else if (budget_.dollars > 0 && dollars >= budget_.dollars) {
    stop_for_budget(formatted("${:.4g} is spent, which reaches --max-cost", dollars), "raise it");
  } else if (budget_.tokens > 0 && tokens >= budget_.tokens) {
    stop_for_budget(formatted("{} are spent, which reaches --max-tokens", counted(tokens, "token")),
                    "raise it");
  }
}

}  // namespace hone::eval
