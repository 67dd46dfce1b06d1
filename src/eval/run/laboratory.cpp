#include "eval/run/laboratory.hpp"

#include "eval/grade/grade.hpp"
#include "eval/run/home.hpp"
#include "eval/run/model_choice.hpp"
#include "eval/run/preparation.hpp"
#include "eval/trial/changes.hpp"
#include "eval/trial/dialogue.hpp"
#include "eval/trial/mishap.hpp"
#include "eval/trial/store.hpp"

namespace hone::eval {
namespace {

// skilled counts `max_turns` in messages of the user, and suites set it too low for an agent's steps.
constexpr size_t usual_steps = 50;

void record_failure(Trial& trial, const Error& error) {
  const auto* mishap = dynamic_cast<const Mishap*>(&error);
  trial.status = Status::error;
  trial.error = error.what();
  trial.hint = error.hint();
  trial.timed_out = mishap != nullptr && mishap->kind == Mishap::Kind::timeout;
  trial.is_fatal = mishap != nullptr && mishap->kind == Mishap::Kind::fatal;
}

// The files by which hone talks to a custom engine are no work of the agent's.
std::vector<std::string> exchange_files(const agent::EngineSettings& engine) {
  if (!engine.custom) return {};
  return {"inputs/messages.json", "outputs/session-result.json", engine.custom->input_file,
          engine.custom->output_file};
}

// One attempt at one task.
class Attempt {
 public:
  Attempt(const Task& task, Preparation& preparation, Trial start)
      : trial(std::move(start)),
        task_(task),
        subject_(*task.subject),
        preparation_(preparation),
        prepared_(preparation.of(subject_)),
        deadline_(deadline_in(subject_.timeout)) {}

  void perform(bool keeps_workspace) {
    guarded([&] {
      Stage stage = furnished_stage();
      trial.fingerprint["engine_version"] = stage.engine_version();
      const auto conversation = preparation_.engine->begin(stage.sandbox(), setup_);
      const sandbox::FileTree before = look_at_workspace(stage.sandbox());
      const Stopwatch watch;
      const bool is_done = guarded([&] { talk(*conversation); });
      trial.milliseconds = watch.milliseconds();
      collect(stage.sandbox(), before, keeps_workspace ? std::vector<std::string>{"**"} : subject_.artifacts);
      if (is_done) grade(stage.sandbox());
    });
  }

  void regrade() {
    guarded([&] {
      if (!evidence.are_changes_whole && reads_files(subject_))
        throw Mishap(Mishap::Kind::passing,
                     "the agent left too much for it all to be saved, so it cannot be graded again");
      Stage stage = furnished_stage();
      stage.replay(evidence.changes);
      grade(stage.sandbox());
    });
  }

  Trial trial;
  Evidence evidence;
  Tree outputs;

 private:
  static bool reads_files(const Case& subject) {
    const auto of_files = [](const Check& check) {
      return check.kind == Check::Kind::files_exist || check.kind == Check::Kind::file_contains;
    };
    return std::ranges::any_of(subject.gates, of_files) ||
           std::ranges::any_of(subject.judges, [&](const Judge& judge) {
             return judge.kind != Judge::Kind::rule_based || std::ranges::any_of(judge.success, of_files) ||
                    std::ranges::any_of(judge.failure, of_files);
           });
  }

  bool guarded(const std::function<void()>& step) {
    try {
      step();
      return true;
    } catch (const Error& error) {
      record_failure(trial, error);
      return false;
    }
  }

  Stage furnished_stage() {
    Environment environment = preparation_.environment;
    std::ranges::copy(prepared_.shares, std::back_inserter(environment.sandbox.shares));
    Stage stage(environment, *preparation_.engine, deadline_);
    setup_ = {.most_steps = preparation_.settings.custom ? subject_.most_turns
                                                         : std::max(usual_steps, subject_.most_turns),
              .case_id = subject_.id,
              .variant = task_.arm->name};
    setup_.servers = stage.place_servers(prepared_.servers);
    setup_.skills = stage.place_skills(task_.arm->skills);
    stage.place_context(subject_, *prepared_.fixture);
    return stage;
  }

  void talk(agent::Conversation& conversation) {
    Dialogue{.subject = subject_,
             .conversation = conversation,
             .can_resume = preparation_.engine->can_resume(),
             .exit_code_is_its_own = preparation_.settings.custom.has_value(),
             .awaited_skill = task_.ends_at_activation ? task_.arm->tested : "",
             .simulator = preparation_.simulator(),
             .scrubber = [&] { return preparation_.scrubber(); },
             .deadline = deadline_,
             .trial = trial,
             .evidence = evidence,
             .artifacts = outputs}
        .hold();
  }

  void collect(sandbox::Sandbox& sandbox, const sandbox::FileTree& before,
               std::span<const std::string> patterns) {
    for (TreeFile& file : outputs) file.path.insert(0, "agent/run/");
    const Scrubber scrubber = preparation_.scrubber();
    const sandbox::FileTree after = look_at_workspace(sandbox);
    note_changes(before, after, exchange_files(preparation_.settings), scrubber, evidence);
    std::ranges::move(collect_artifacts(after, patterns, scrubber), std::back_inserter(outputs));
  }

  void grade(sandbox::Sandbox& sandbox) {
    Grader{subject_, prepared_.panels, sandbox, task_.arm->tested, deadline_}.grade(trial, evidence);
  }

  const Task& task_;
  const Case& subject_;
  Preparation& preparation_;
  const PreparedCase& prepared_;
  Deadline deadline_;
  agent::Setup setup_;
};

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
    std::call_once(has_version_, [&] {
      Environment environment = preparation.environment;
      environment.sandbox.workspace.clear();
      // A container may need them to have its engine.
      if (environment.sandbox.backend == sandbox::Backend::machine) environment.setup_steps.clear();
      version_ =
          Stage(environment, *preparation.engine, deadline_in(std::chrono::minutes(10))).engine_version();
    });
    return version_;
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
  std::once_flag has_version_;
  std::string version_;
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
    trial.ungrade();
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
