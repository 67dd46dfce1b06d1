#include "improve/worker.hpp"

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "eval/holdout/holdout.hpp"
#include "eval/run/outcome.hpp"
#include "eval/verdict/gate.hpp"
#include "improve/order.hpp"
#include "improve/results.hpp"
#include "support/detach.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/replace.hpp"

namespace hone::improve {
namespace {

using namespace std::chrono_literals;

// Saves the job's state every second, which shows that the worker is alive, and interrupts the worker when
// the job is cancelled or out of time.
class Pulse {
 public:
  explicit Pulse(const Job& job)
      : job_(job),
        state_{.created = std::time(nullptr)},
        deadline_(deadline_in(time_limit(job.order()))),
        thread_([this](const std::stop_token& stop) { beat(stop); }) {}

  void progress(size_t done, size_t planned) {
    const std::scoped_lock lock(mutex_);
    state_.done = done;
    state_.planned = planned;
    if (std::exchange(state_.status, JobStatus::running) == JobStatus::starting) job_.save(state_);
  }

  void note_report(const Path& folder) {
    const std::scoped_lock lock(mutex_);
    state_.report = folder;
    job_.save(state_);
  }

  // With no outcome, the job was stopped.
  void end(Json outcome) {
    thread_ = {};
    state_.status = stopped_as_;
    if (!outcome.is_null())
      state_.status = outcome["exitCode"] == 0 ? JobStatus::completed : JobStatus::failed;
    state_.outcome = std::move(outcome);
    job_.save(state_);
  }

 private:
  void beat(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    std::condition_variable_any never;
    for (Deadline next_save; !never.wait_for(lock, stop, 50ms, [&] { return stop.stop_requested(); });) {
      if (has_passed(deadline_) || (stopped_as_ == JobStatus::interrupted && job_.is_cancelled()))
        interrupt();
      if (!has_passed(next_save)) continue;
      next_save = deadline_in(1s);
      try_to_save();
    }
  }

  // The first signal lets trials clean up. If that takes too long, a second ends this process and its
  // children.
  void interrupt() {
    if (stopped_as_ == JobStatus::interrupted) {
      stopped_as_ = job_.is_cancelled() ? JobStatus::cancelled : JobStatus::timed_out;
    } else {
      state_.status = stopped_as_;
      try_to_save();
    }
    deadline_ = deadline_in(20s);
    kill(getpid(), SIGTERM);
  }

  // A job whose folder is gone can be neither seen nor cancelled, so it must not go on spending.
  void try_to_save() {
    try {
      job_.save(state_);
    } catch (const Error&) {
      if (stopped_as_ == JobStatus::interrupted) deadline_ = {};
    }
  }

  const Job& job_;
  std::mutex mutex_;
  JobState state_;
  JobStatus stopped_as_ = JobStatus::interrupted;
  Deadline deadline_;
  std::jthread thread_;
};

// As the commands have it.
Json with_exit_code(Json outcome, eval::Verdict::Kind kind) {
  outcome["exitCode"] = static_cast<int>(kind);
  return outcome;
}

void keep_skill(const Job& job, const eval::Suite& suite) {
  const eval::Arm arm = eval::arm_with_skills(suite);
  const auto tested = std::ranges::find(arm.skills, arm.tested, &eval::PackedSkill::name);
  if (tested != arm.skills.end()) overwrite_with_tree(job.skill_copy() / tested->name, tested->files);
}

eval::Verdict verdict_of(const eval::RunResult& result) {
  using enum eval::Verdict::Kind;
  if (const std::optional<Error> failure = eval::failure_of(result)) {
    const bool has_remedy = result.stop && !result.stop->hint.empty();
    return {undecided, failure->what(),
            formatted("{}; then skilled_start with `resume` takes it up again",
                      has_remedy ? result.stop->hint : "see skilled_results, and mend the cause")};
  }
  const eval::Tally tally = eval::tally_of(result.report, eval::with_skill);
  return {tally.failed == 0 ? passed : failed,
          formatted("{} of {} passed", tally.passed, counted(tally.total(), "trial")),
          tally.failed == 0 ? "" : "skilled_results says why the others failed"};
}

Json run_cases(const Job& job, const Work& work, Pulse& pulse) {
  keep_skill(job, work.suite);
  size_t done = 0;
  size_t planned = 0;
  eval::RunObserver observer;
  observer.planned = [&](const eval::Report& report, std::span<const eval::Task> left) {
    pulse.note_report(work.options.home / report.plan->iteration_folder(1));
    pulse.progress(done, planned = left.size());
  };
  observer.finished = [&](const eval::Task& /*task*/, const eval::Trial& /*trial*/) {
    pulse.progress(++done, planned);
  };
  observer.reported = [&](const eval::Report& report) { pulse.note_report(report.file.parent_path()); };
  const eval::RunResult result = eval::run_suite(work.suite, work.options, observer);
  const eval::Verdict verdict = verdict_of(result);
  Json outcome = eval::verdict_json(verdict);
  outcome.update(summary_of(result.report));
  return with_exit_code(std::move(outcome), verdict.kind);
}

Json run_holdouts(const Work& work, Pulse& pulse) {
  const eval::HoldoutResult result =
      eval::run_holdouts(work.suite, {work.options, work.against, work.against_label},
                         std::bind_front(&Pulse::progress, &pulse));
  return with_exit_code(eval::holdout_json(result), result.verdict.kind);
}

Json run_gate(const Job& job, const Work& work, Pulse& pulse) {
  size_t done = 0;
  const eval::Observer observer{.started = [&](const eval::Task& /*task*/) { pulse.progress(done, 0); },
                                .finished = [&](const eval::Task& /*task*/,
                                                const eval::Trial& /*trial*/) { pulse.progress(++done, 0); }};
  const eval::GateResult result =
      eval::run_gate(work.suite,
                     {.run = work.options,
                      .against = work.against,
                      .against_label = work.against_label,
                      .most_runs = job.order().arguments.value("maxRuns", size_t{0})},
                     observer);
  pulse.note_report(result.report.file.parent_path());
  Json outcome = eval::verdict_json(result.verdict());
  if (result.most_missed_drop) outcome["mostMissedDrop"] = *result.most_missed_drop;
  outcome.update(summary_of(result.report));
  return with_exit_code(std::move(outcome), result.verdict().kind);
}

Json failure(std::string_view message, std::string_view hint) {
  return with_exit_code({{"ok", false}, {"error", message}, {"hint", hint}}, eval::Verdict::Kind::undecided);
}

// Null if it was interrupted.
Json outcome_of(const Job& job, const Project& project, Pulse& pulse) {
  try {
    const JobOrder order = job.order();
    const Work work = prepare(project, order);
    if (order.kind == JobKind::holdout) return run_holdouts(work, pulse);
    return order.kind == JobKind::gate ? run_gate(job, work, pulse) : run_cases(job, work, pulse);
  } catch (const Interrupted&) {
    return nullptr;
  } catch (const Error& error) {
    return failure(error.what(), error.hint());
  } catch (const std::exception& error) {
    return failure(error.what(), "");
  }
}

}  // namespace

void work_on(const Job& job, const Project& project) {
  Descriptor claim;
  const bool is_worker = detach([&] {
    claim = job.claim();
    job.save({.created = std::time(nullptr)});
  });
  if (!is_worker) return;
  Pulse pulse(job);
  pulse.end(outcome_of(job, project, pulse));
}

}  // namespace hone::improve
