#include "cli/eval_output.hpp"

#include "cli/install_input.hpp"
#include "eval/report/formats.hpp"
#include "eval/run/outcome.hpp"
#include "eval/verdict/pooled.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/unicode.hpp"

namespace hone::cli {
namespace {

using eval::Status;

constexpr size_t most_faults_shown = 5;

Json result_json(const eval::Report& report) {
  Json document = {
      {"report", report.file.native()}, {"files", report_files(report)}, {"missing", report.missing()}};
  for (const std::string& arm : report.arms()) {
    document["summary"][arm] = eval::tally_json(eval::tally_of(report, arm));
  }
  document["statistics"] = eval::pooled_json(eval::pool(report));
  Json& trials = document["trials"] = Json::array();
  for (const eval::Trial& trial : report.trials) {
    trials.push_back({{"case", trial.case_id},
                      {"configuration", trial.arm},
                      {"repeat", trial.repeat},
                      {"status", name_of(trial.status)},
                      {"reused", trial.is_reused},
                      {"faults", trial.faults()}});
  }
  return document;
}

void write_totals(const eval::Report& report, Console& console) {
  console.out.line("");
  const std::vector<std::string> arms = report.arms();
  for (const std::string& arm : arms) {
    const eval::Tally tally = eval::tally_of(report, arm);
    const std::string text = formatted("{}{}{}", arms.size() > 1 ? arm_in_words(arm) + ": " : "",
                                       tally_in_words(tally), spending_in_words(tally.spent));
    if (arm == eval::with_skill)
      console.verdict(tally.passed == tally.total() && report.missing() == 0, text);
    if (arm != eval::with_skill) console.out.line("  " + printable(text));
  }
  if (const eval::Spending judges = eval::tally_of(report).judge_spent; judges.is_known)
    console.out.line("  judging and simulating:" + spending_in_words(judges).substr(1));
  const eval::Pooled pooled = eval::pool(report);
  for (const std::string& line : eval::pooled_lines(pooled)) console.out.line("  " + printable(line));
  if (pooled.lift) console.out.line("        " + eval::lift_plot(*pooled.lift));
  for (const Path& file : report_files(report)) console.out.line("  " + printable(display(file)));
}

}  // namespace

std::string arm_in_words(std::string_view arm) {
  return replace_all(arm, "_", " ");
}

std::string tally_in_words(const eval::Tally& tally) {
  return formatted("{} of {} passed{}", tally.passed, tally.total(),
                   tally.errors > 0 ? ", " + counted(tally.errors, "error") : "");
}

std::string spending_in_words(const eval::Spending& spent) {
  std::string text = spent.is_known ? ", " + counted(spent.usage.total(), "token") : "";
  return spent.cost.value_or(0) > 0 ? text + ", " + eval::cost_in_words(*spent.cost) : text;
}

TrialDisplay::TrialDisplay(Console& console, bool is_verbose)
    : console_(console), is_verbose_(is_verbose), progress_(console_observer(console).progress) {}

void TrialDisplay::expect(size_t trials, bool names_arms, bool names_repeats) {
  expected_ = trials;
  names_arms_ = names_arms;
  names_repeats_ = names_repeats;
}

eval::RunObserver TrialDisplay::observer() {
  eval::RunObserver observer;
  observer.planned = [this](const eval::Report& report, std::span<const eval::Task> left) {
    show_plan(report, left.size());
  };
  observer.started = [this](const eval::Task& task) { running_.push_back(task.subject->id); };
  observer.finished = [this](const eval::Task& task, const eval::Trial& trial) {
    running_.erase(std::ranges::find(running_, task.subject->id));
    tally_.add(trial);
    const bool is_wanted = !shows_only_errors_ || is_verbose_ || trial.status == Status::error;
    if (!console_.json && is_wanted) show_trial(trial);
  };
  observer.tick = [this] { show_progress(); };
  observer.reported = [this](const eval::Report& report) {
    clear_progress();
    if (report.stop_reason == eval::interrupted_reason)
      console_.note(formatted("{} saved in {}; --resume goes on from there",
                              counted(report.trials.size(), "trial"), display(report.home())));
  };
  return observer;
}

void TrialDisplay::show_plan(const eval::Report& report, size_t left) {
  expect(left, report.plan->arms.size() > 1, report.plan->repeats > 1);
  console_.note(
      formatted("{}: {} on {}{}{}", report.skill_name, counted(left, "trial"), report.engine,
                report.model.empty() ? "" : " with " + path_in(report.provider, report.model),
                report.trials.empty() ? "" : formatted(", beside {} from before", report.trials.size())));
  for (const std::string& note : report.notes) console_.note(note);
  console_.flush();
}

void TrialDisplay::show_trial(const eval::Trial& trial) {
  clear_progress();
  console_.err.flush();
  Stream& out = console_.out;
  const bool is_own = trial.arm == eval::with_skill;
  const bool is_pass = trial.status == Status::pass;
  const std::string mark = trial.status == Status::error
                               ? out.paint(Color::yellow, "!")
                               : out.paint(is_pass ? Color::green : Color::red, is_pass ? "✔" : "✖");
  const std::string detail =
      formatted("{}{}{}{}", names_arms_ ? arm_in_words(trial.arm) + ", " : "",
                names_repeats_ ? formatted("repeat {}, ", trial.repeat) : "",
                eval::time_in_words(trial.milliseconds), spending_in_words(trial.spent));
  out.line(formatted("{} {}  {}", mark, printable(trial.case_id), out.paint(Color::dim, detail)));
  // Failing without the skill is what a good case does.
  std::vector<std::string> faults =
      is_own || is_verbose_ || trial.status == Status::error ? trial.faults() : std::vector<std::string>();
  if (!is_verbose_ && faults.size() > most_faults_shown) {
    faults[most_faults_shown - 1] = formatted("and {} more", faults.size() - most_faults_shown + 1);
    faults.resize(most_faults_shown);
  }
  if (!trial.hint.empty()) faults.push_back("hint: " + trial.hint);
  if (is_verbose_) faults.push_back("answer: " + trial.response);
  for (const std::string& fault : faults)
    out.line("    " + printable(shortened(join(split(fault, "\r\n"), " "), is_verbose_ ? 2000 : 400)));
  out.flush();
}

void TrialDisplay::show_progress() {
  if (running_.empty() || !console_.err.is_terminal()) return;
  progress_(formatted("[{}{}] {}, {} · {}", tally_.total(), expected_ > 0 ? formatted("/{}", expected_) : "",
                      formatted("{} passed{}", tally_.passed, spending_in_words(tally_.spent)),
                      eval::time_in_words(watch_.milliseconds()), printable(join(running_, " "))));
}

Exit write_run_result(const eval::RunResult& result, Console& console) {
  const std::optional<Error> failure = failure_of(result);
  const bool has_failed = eval::tally_of(result.report, eval::with_skill).failed > 0;
  if (console.json) {
    Json document = failure ? error_fields(*failure) : Json{{"ok", !has_failed}};
    document.update(result_json(result.report));
    console.document(document);
  } else {
    write_totals(result.report, console);
  }
  if (failure) console.error_text(*failure);
  if (failure) return Exit::could_not;
  return has_failed ? Exit::no : Exit::yes;
}

}  // namespace hone::cli
