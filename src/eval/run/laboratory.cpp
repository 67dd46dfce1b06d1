#include "eval/run/laboratory.hpp"

#include "eval/run/attempt.hpp"
#include "eval/run/home.hpp"
#include "eval/run/model_choice.hpp"
#include "eval/trial/stage.hpp"
#include "eval/trial/store.hpp"

namespace hone::eval {
namespace {

bool deserves_retry(const Trial& trial, const RetryPolicy& policy) {
  return trial.status == Status::error && !trial.is_fatal && trial.attempts <= policy.most_retries &&
         (trial.timed_out ? policy.on_timeout : policy.on_error);
}

}  // namespace

class Laboratory::State {
 public:
  State(const Suite& own_suite, const Overrides& overrides, Path own_home)
      : suite(own_suite),
        home(std::move(own_home)),
        keeps_workspace(overrides.keeps_workspace),
        preparation(suite, overrides, home) {}

  const std::string& engine_version() {
    // Not std::call_once: with the C++ runtime linked in, an exception that leaves it aborts the program.
    const std::scoped_lock lock(version_mutex_);
    if (!version_) {
      Environment environment = preparation.environment;
      environment.sandbox.workspace.clear();
      // A container may need them to have its engine.
      if (environment.sandbox.backend == sandbox::Backend::machine) environment.setup_steps.clear();
      version_ =
          Stage(environment, *preparation.engine, deadline_in(std::chrono::minutes(10))).engine_version();
    }
    return *version_;
  }

  Fingerprint fingerprint(const Case& subject, const Arm& arm) {
    Fingerprint parts = preparation.of(subject).fingerprint;
    parts["skill"] = arm.digest;
    return parts;
  }

  Trial finish(Attempt& attempt, const Task& task) {
    Trial& trial = attempt.trial;
    preparation.scrubber().scrub(trial);
    if (is_free(preparation.settings) && !trial.is_reused) trial.spent.cost = 0;
    if (preparation.of(*task.subject).is_judged_free) trial.judge_spent.cost = 0;
    if (!task.folder.empty()) save_trial(home, trial, attempt.evidence, attempt.outputs);
    return std::move(trial);
  }

  const Suite& suite;
  const Path home;
  const bool keeps_workspace;
  Preparation preparation;

 private:
  std::mutex version_mutex_;
  std::optional<std::string> version_;
};

Laboratory::Laboratory(const Suite& suite, const Overrides& overrides, Path home)
    : state_(std::make_unique<State>(suite, overrides, std::move(home))) {}

Laboratory::~Laboratory() = default;

void Laboratory::check_engine() {
  if (state_->preparation.environment.sandbox.backend == sandbox::Backend::machine) state_->engine_version();
}

void Laboratory::prepare(const Case& subject) {
  state_->preparation.of(subject);
}

Trial Laboratory::perform(const Task& task) {
  const Case& subject = *task.subject;
  Trial start{.id = new_id(),
              .case_id = subject.id,
              .title = subject.title,
              .arm = task.arm->name,
              .repeat = task.repeat,
              .folder = task.folder,
              .prompt = subject.prompt(),
              .has_turns = subject.has_turns || !subject.scenario.empty(),
              .fingerprint = state_->fingerprint(subject, *task.arm)};
  for (;; ++start.attempts) {
    Attempt attempt(task, state_->preparation, start);
    attempt.perform(state_->keeps_workspace);
    attempt.trial.finished = std::time(nullptr);
    if (!deserves_retry(attempt.trial, state_->suite.retries)) return state_->finish(attempt, task);
    start.spent = attempt.trial.spent;
    start.judge_spent = attempt.trial.judge_spent;
    sleep_until(deadline_in(std::chrono::seconds(1U << start.attempts)));
  }
}

Trial Laboratory::regrade(const Task& task, const Trial& saved, Evidence evidence, Tree outputs) {
  Attempt attempt(task, state_->preparation, saved);
  Trial& trial = attempt.trial;
  trial.folder = task.folder;
  trial.repeat = task.repeat;
  trial.title = task.subject->title;
  attempt.evidence = std::move(evidence);
  attempt.outputs = std::move(outputs);
  trial.fingerprint[judge_part] = state_->preparation.of(*task.subject).fingerprint.at(judge_part);
  trial.is_reused = true;
  trial.judge_spent = {};
  trial.judge_milliseconds = 0;
  // Without a grading, it was the agent that failed.
  if (saved.grading) {
    std::erase_if(attempt.outputs, [](const TreeFile& file) { return file.path.starts_with("judge/"); });
    attempt.regrade();
  }
  return state_->finish(attempt, task);
}

Fingerprint Laboratory::fingerprint(const Case& subject, const Arm& arm) {
  Fingerprint parts = state_->fingerprint(subject, arm);
  parts["engine_version"] = state_->engine_version();
  return parts;
}

Fingerprint Laboratory::fingerprint_without_version(const Case& subject, const Arm& arm) {
  return state_->fingerprint(subject, arm);
}

const Suite& Laboratory::suite() const {
  return state_->suite;
}

const Path& Laboratory::home() const {
  return state_->home;
}

const agent::EngineSettings& Laboratory::engine_settings() const {
  return state_->preparation.settings;
}

std::vector<std::string> Laboratory::caveats() const {
  return state_->preparation.caveats();
}

}  // namespace hone::eval
