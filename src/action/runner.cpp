#include "action/runner.hpp"

#include <list>

#include "action/worker.hpp"
#include "support/error_text.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

constexpr size_t most_workers = 128;
constexpr std::chrono::milliseconds busy_check_interval(100);
constexpr std::chrono::milliseconds idle_check_interval(1000);
// Calls that wait this long behind one that computes move to a fresh worker, up to so many for one skill.
constexpr std::chrono::milliseconds longest_stall(400);
constexpr ptrdiff_t most_workers_for_stalls = 4;

Failure unknown_action(const Manifest& manifest, std::string_view action) {
  std::vector<std::string_view> names;
  for (const Action& known : manifest.actions) names.push_back(known.name);
  return {.kind = FailureKind::unknown_action,
          .code = "USER_INPUT_ERROR",
          .message = formatted("Unknown action: {} on skill {}. Available: {}", action, manifest.name,
                               join(names, ", "))};
}

}  // namespace

class Runner::State {
 public:
  State(io::Loop& loop, RunnerOptions options)
      : options_(std::move(options)),
        browser_(loop),
        services_{.loop = loop,
                  .options = options_,
                  .browser = browser_,
                  .hand_back = [this](Job job) { run_later(std::move(job), std::nullopt); }},
        checker_(loop),
        postponer_(loop) {}

  void call(const SkillPointer& skill, Call call, CallHandler done) {
    run({.skill = skill,
         .call = std::move(call),
         .done = std::move(done),
         .deadline = deadline_in(options_.limits.time),
         .number = ++last_job_});
  }

  size_t calls_in_flight() const {
    size_t count = postponed_.size();
    for (const Slot& slot : slots_) count += slot.worker->call_count();
    return count;
  }

 private:
  struct Slot {
    std::unique_ptr<Worker> worker;
    std::optional<Credentials> supplied;
    AccessStamp stamp;  // From before its Access was last read.
  };

  void run(Job job) {
    std::variant<Worker*, Failure> choice = choose_worker(job);
    if (auto* failure = std::get_if<Failure>(&choice)) return run_later(std::move(job), std::move(*failure));
    std::get<Worker*>(choice)->start(std::move(job));
    if (!std::exchange(is_busy_, true)) checker_.start(busy_check_interval, [this] { check(); });
  }

  // From the loop, where no worker is in the middle of anything. With a failure, the job only reports that.
  void run_later(Job job, std::optional<Failure> failure) {
    postponed_.emplace_back(std::move(job), std::move(failure));
    if (!postponer_.is_running()) postponer_.start({}, [this] { run_postponed(); });
  }

  void run_postponed() {
    for (size_t count = postponed_.size(); count > 0; --count) {
      auto [job, failure] = std::move(postponed_.front());
      postponed_.pop_front();
      failure ? job.done({.failure = std::move(failure)}) : run(std::move(job));
    }
  }

  std::variant<Worker*, Failure> choose_worker(const Job& job) {
    const Manifest& manifest = job.skill->manifest;
    if (manifest.find_action(job.call.action) == nullptr) return unknown_action(manifest, job.call.action);
    if (job.call.params.size() > options_.limits.body_bytes)
      return size_failure("The input", options_.limits);

    const AccessStamp stamp = AccessStamp::now();
    const auto slot = std::ranges::find_if(slots_, [&](const Slot& other) {
      return other.worker->skill() == job.skill && !other.worker->is_retired() &&
             other.supplied == job.call.credentials;
    });
    if (slot != slots_.end() && slot->stamp == stamp) return slot->worker.get();

    Access access;
    try {
      access = access_for(*job.skill, job.call.credentials);
    } catch (const Error& error) {
      return Failure{.kind = FailureKind::not_configured, .code = "AUTH_ERROR", .message = with_hint(error)};
    }
    if (slot == slots_.end()) return start_worker(job, std::move(access), stamp);
    slot->stamp = stamp;
    if (slot->worker->access() == access) return slot->worker.get();
    slot->worker->retire();
    return start_worker(job, std::move(access), stamp);
  }

  std::variant<Worker*, Failure> start_worker(const Job& job, Access access, const AccessStamp& stamp) {
    const auto is_working = [](const Slot& slot) {
      return !slot.worker->is_retired() || slot.worker->call_count() > 0;
    };
    if (std::cmp_greater_equal(std::ranges::count_if(slots_, is_working), most_workers) &&
        !retire_an_idle_worker())
      return busy_failure(formatted("all {} are in use", counted(most_workers, "worker")));
    try {
      slots_.push_back({.worker = std::make_unique<Worker>(services_, job.skill, std::move(access)),
                        .supplied = job.call.credentials,
                        .stamp = stamp});
    } catch (const std::exception& error) {
      return busy_failure(error.what());
    }
    return slots_.back().worker.get();
  }

  bool retire_an_idle_worker() {
    const auto idle = std::ranges::find_if(slots_, [](const Slot& slot) {
      return !slot.worker->is_retired() && slot.worker->call_count() == 0;
    });
    if (idle != slots_.end()) idle->worker->retire();
    return idle != slots_.end();
  }

  // The only place where workers are destroyed, so that a handler of one may start any call.
  void check() {
    for (const Slot& slot : slots_) {
      slot.worker->check_time();
      if (should_relieve(*slot.worker)) slot.worker->retire();
    }
    slots_.remove_if([&](const Slot& slot) { return is_finished(*slot.worker); });
    is_busy_ = calls_in_flight() > 0;
    if (!slots_.empty())
      checker_.start(is_busy_ ? busy_check_interval : idle_check_interval, [this] { check(); });
  }

  ptrdiff_t count_workers_of(const std::string& source) const {
    return std::ranges::count(slots_, source, [](const Slot& slot) { return slot.worker->skill()->source; });
  }

  bool should_relieve(Worker& worker) const {
    return !worker.is_retired() && worker.stalled_for() > longest_stall &&
           count_workers_of(worker.skill()->source) < most_workers_for_stalls;
  }

  bool is_finished(const Worker& worker) const {
    // Nothing can call a version of a skill that only its worker still holds.
    const bool is_replaced = worker.skill().use_count() == 1;
    return worker.call_count() == 0 &&
           (worker.is_retired() || is_replaced || has_passed(worker.last_used() + options_.idle_time));
  }

  RunnerOptions options_;
  Browser browser_;
  Worker::Services services_;
  std::list<Slot> slots_;
  std::list<std::pair<Job, std::optional<Failure>>> postponed_;
  uint64_t last_job_ = 0;
  bool is_busy_ = false;
  io::Timer checker_;
  io::Timer postponer_;
};

Runner::Runner(io::Loop& loop, RunnerOptions options)
    : state_(std::make_unique<State>(loop, std::move(options))) {}

Runner::~Runner() = default;

void Runner::call(const SkillPointer& skill, Call call, CallHandler done) {
  state_->call(skill, std::move(call), std::move(done));
}

size_t Runner::calls_in_flight() const {
  return state_->calls_in_flight();
}

BlockingRunner::BlockingRunner(RunnerOptions options)
    : loop_(io::make_loop()), runner_(*loop_, std::move(options)) {}

BlockingRunner::~BlockingRunner() = default;

CallResult BlockingRunner::call(const SkillPointer& skill, Call call) {
  // After an interrupt, the handler outlives this function.
  const auto result = std::make_shared<std::optional<CallResult>>();
  runner_.call(skill, std::move(call), [result](CallResult given) { *result = std::move(given); });
  io::run_until(*loop_, [&] { return result->has_value(); });
  return std::move(**result);
}

}  // namespace hone::action
