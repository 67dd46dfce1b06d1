#include "eval/run/attempt.hpp"

#include "eval/grade/grade.hpp"
#include "eval/trial/changes.hpp"
#include "eval/trial/dialogue.hpp"
#include "eval/trial/mishap.hpp"
#include "support/format.hpp"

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

bool reads_files(const Case& subject) {
  const auto of_files = [](const Check& check) {
    return check.kind == Check::Kind::files_exist || check.kind == Check::Kind::file_contains;
  };
  return std::ranges::any_of(subject.gates, of_files) ||
         std::ranges::any_of(subject.judges, [&](const Judge& judge) {
           return judge.kind != Judge::Kind::rule_based || std::ranges::any_of(judge.success, of_files) ||
                  std::ranges::any_of(judge.failure, of_files);
         });
}

// Whether each check of files passed, by its text.
std::map<std::string, bool> file_findings(const Trial& trial) {
  std::map<std::string, bool> findings;
  const auto add = [&](std::span<const Assertion> assertions) {
    for (const Assertion& each : assertions) {
      if (!each.skipped && contains_any(each.text, "files_exist: files_not_exist: file_contains:"))
        findings[each.text] = each.passed;
    }
  };
  add(trial.gates);
  if (trial.grading) add(trial.grading->assertions);
  for (const JudgeResult& judge : trial.judges) add(judge.grading.assertions);
  return findings;
}

[[noreturn]] void refuse_regrading(std::string_view cause) {
  throw Mishap(Mishap::Kind::passing, formatted("it cannot be graded again: {}", cause));
}

}  // namespace

Attempt::Attempt(const Task& task, Preparation& preparation, Trial start)
    : trial(std::move(start)),
      task_(task),
      subject_(*task.subject),
      preparation_(preparation),
      prepared_(preparation.of(subject_)),
      deadline_(deadline_in(subject_.timeout)) {}

void Attempt::perform(bool keeps_workspace) {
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

void Attempt::regrade() {
  const std::map<std::string, bool> earlier = file_findings(trial);
  trial.ungrade();
  guarded([&] {
    if (!evidence.are_changes_whole && reads_files(subject_))
      refuse_regrading("its workspace was not saved whole");
    if (std::ranges::any_of(trial.turns, [](auto& turn) { return contains(turn.response, redaction); }))
      refuse_regrading("a key was taken out of its answer");
    Stage stage = furnished_stage();
    stage.replay(evidence.changes);
    grade(stage.sandbox());
    // An empty folder, say, is not saved, and its lack must not be held against the skill.
    for (const auto& [text, passed] : file_findings(trial)) {
      if (!earlier.contains(text) || earlier.at(text) == passed) continue;
      const std::string cause = formatted("the workspace could not be put back as it was for {}", text);
      trial.ungrade();
      refuse_regrading(cause);
    }
  });
}

bool Attempt::guarded(const std::function<void()>& step) {
  try {
    step();
    return true;
  } catch (const Error& error) {
    record_failure(trial, error);
    return false;
  }
}

Stage Attempt::furnished_stage() {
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

void Attempt::talk(agent::Conversation& conversation) {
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

void Attempt::collect(sandbox::Sandbox& sandbox, const sandbox::FileTree& before,
                      std::span<const std::string> patterns) {
  for (TreeFile& file : outputs) file.path.insert(0, "agent/run/");
  const Scrubber scrubber = preparation_.scrubber();
  const sandbox::FileTree after = look_at_workspace(sandbox);
  note_changes(before, after, exchange_files(preparation_.settings), scrubber, evidence);
  // What a folder of the user's held before is saved nowhere.
  if (!preparation_.environment.sandbox.workspace.empty()) evidence.are_changes_whole = false;
  std::ranges::move(collect_artifacts(after, patterns, scrubber), std::back_inserter(outputs));
}

void Attempt::grade(sandbox::Sandbox& sandbox) {
  const Scrubber scrubber = preparation_.scrubber();
  Grader{subject_, prepared_.panels, sandbox, task_.arm->tested, deadline_, scrubber, outputs}.grade(
      trial, evidence);
}

}  // namespace hone::eval
