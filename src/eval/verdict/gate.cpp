#include "eval/verdict/gate.hpp"

#include <cmath>
#include <ranges>

#include "eval/verdict/old_version.hpp"
#include "eval/verdict/own_run.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "support/timestamp.hpp"

namespace hone::eval {
namespace {

using enum Verdict::Kind;

// A case is named as broken if a stake on it alone would have grown so much.
constexpr double least_winnings_to_name = 3;
constexpr size_t most_cases_in_message = 3;

RunOutcome outcome_of(const Trial& trial) {
  if (!trial.is_sample()) return RunOutcome::error;
  return trial.status == Status::pass ? RunOutcome::passed : RunOutcome::failed;
}

std::string names_of(std::span<const std::string> ids) {
  if (ids.size() > most_cases_in_message) return counted(ids.size(), "case");
  return list_in_words(std::vector<std::string_view>(ids.begin(), ids.end()));
}

// Those with a weight above zero, the heaviest first.
std::vector<std::string> ranked(std::span<const GatedCase> gated,
                                const std::function<double(size_t)>& weight) {
  std::multimap<double, std::string, std::greater<>> by_weight;
  for (size_t index = 0; index < gated.size(); ++index)
    if (weight(index) > 0) by_weight.emplace(weight(index), gated[index].id);
  const auto ids = std::views::values(by_weight);
  return {ids.begin(), ids.end()};
}

// By how many passes they lost.
std::vector<std::string> worse_cases(std::span<const GatedCase> gated) {
  return ranked(gated, [&](size_t index) {
    const GatedCase& one = gated[index];
    return (one.before.rate() - one.after.rate()) * static_cast<double>(one.after.runs);
  });
}

// Those whose pairs made the winnings. There is always one.
std::vector<std::string> broken_cases(std::span<const GatedCase> gated, const Winnings& winnings) {
  double most = 0;
  for (size_t index = 0; index < gated.size(); ++index) most = std::max(most, winnings.against(index));
  const double least = std::min(least_winnings_to_name, most);
  return ranked(gated,
                [&](size_t index) { return winnings.against(index) >= least ? winnings.against(index) : 0; });
}

std::string last_fault(const Trial& trial) {
  return formatted("the last, of `{}` with the {} version: {}", trial.case_id,
                   trial.arm == old_skill ? "old" : "new", shortened(join(trial.faults(), "; "), 300));
}

Verdict too_many_errors(std::span<const Trial> trials) {
  const auto is_error = [](const Trial& trial) { return !trial.is_sample(); };
  return {undecided,
          formatted("could not tell: {} of {} ended in an error", std::ranges::count_if(trials, is_error),
                    counted(trials.size(), "run")),
          last_fault(*std::ranges::find_if(trials | std::views::reverse, is_error))};
}

void add_examples(GateResult& result) {
  std::map<std::string_view, GatedCase*> worse;
  for (GatedCase& gated : result.cases)
    if (gated.did_worse()) worse[gated.id] = &gated;
  for (const Trial& trial : result.report.trials) {
    if (!worse.contains(trial.case_id)) continue;
    GatedCase& gated = *worse[trial.case_id];
    if (trial.arm == old_skill && trial.status == Status::pass)
      gated.passed_run = result.report.home() / trial.folder;
    if (trial.arm == old_skill || trial.status != Status::fail) continue;
    gated.failed_run = result.report.home() / trial.folder;
    gated.fault = shortened(join(trial.faults(), "; "), 200);
  }
}

void save(GateResult& result, const OwnFolder& folder) {
  folder.save(result.report);
  add_examples(result);
  folder.save_summary(gate_json(result));
}

class Gate {
 public:
  Gate(const Suite& suite, const GateOptions& options)
      : suite_(suite),
        options_(options),
        cases_(select_cases(suite, options.run.include, options.run.exclude)),
        old_version_(tested_skill(suite).folder, options.against, options.against_label),
        new_arm_(arm_with_skills(suite)),
        old_arm_(arm_with_skills(suite, std::string(old_skill), old_version_.folder())),
        referee_(cases_.size(), suite.parallelism, options.screenings) {}

  bool are_versions_identical() const { return old_arm_.digest == new_arm_.digest; }

  GateResult pass_without_running() const {
    GateResult result{.against = old_version_.label(), .most_missed_drop = 0};
    result.report = {.skill_name = suite_.skill_name,
                     .engine = suite_.engine.name,
                     .start_time = time_text(std::time(nullptr))};
    result.report.verdict = {passed, "no regression: the skill is the same as in " + result.against,
                             "an agent would get the same files, so none was run"};
    close_report(result.report);
    save(result, OwnFolder(suite_, options_.run, "gate"));
    return result;
  }

  GateResult run(const Observer& observer) {
    OwnRun run(suite_, options_.run, cases_, observer);
    const OwnFolder folder(suite_, options_.run, "gate");
    std::optional<Stop> stop;
    while (referee_.decision() == Decision::open && !stop) stop = run_batch(run, folder);
    GateResult result{
        .against = old_version_.label(), .cases = gated_cases(), .evidence = referee_.winnings().total()};
    const Verdict verdict = verdict_of(result.cases, run.trials(), stop);
    if (verdict.kind == passed) result.most_missed_drop = referee_.most_missed_drop();
    result.report = std::move(run).finish(verdict);
    save(result, folder);
    return result;
  }

 private:
  Task task_for(WantedRun wanted, const OwnFolder& folder) {
    const Arm& arm = wanted.side == Side::before ? old_arm_ : new_arm_;
    return folder.task(*cases_[wanted.case_index], arm, ++started_[{wanted.case_index, wanted.side}]);
  }

  // Why it cannot go on, if it cannot.
  std::optional<Stop> run_batch(OwnRun& run, const OwnFolder& folder) {
    if (options_.most_runs > 0 && run.trials().size() + referee_.wanted().size() > options_.most_runs) {
      return Stop{.cause = Stop::Cause::budget,
                  .reason = formatted("it needs more than {}", counted(options_.most_runs, "agent run")),
                  .hint = "raise --max-runs"};
    }
    std::vector<Task> tasks;
    for (const WantedRun wanted : referee_.wanted()) tasks.push_back(task_for(wanted, folder));
    std::vector<RunOutcome> outcomes;
    for (const Trial& trial : run.perform(tasks)) outcomes.push_back(outcome_of(trial));
    if (outcomes.size() == tasks.size()) referee_.report(outcomes);
    return run.stop();
  }

  std::vector<GatedCase> gated_cases() const {
    std::vector<GatedCase> gated;
    for (const CaseRecord& record : referee_.cases())
      gated.push_back({.id = cases_[gated.size()]->id, .before = record.before, .after = record.after});
    return gated;
  }

  Verdict verdict_of(std::span<const GatedCase> gated, std::span<const Trial> trials,
                     const std::optional<Stop>& stop) const {
    if (referee_.decision() == Decision::regression) return regression(gated);
    if (referee_.decision() == Decision::no_regression) return clearance(trials);
    return stop ? Verdict{undecided, "could not tell: " + stop->reason, stop->hint} : too_many_errors(trials);
  }

  Verdict clearance(std::span<const Trial> trials) const {
    // A suite that nothing passes, as when a service that it needs is down, could have shown no regression.
    if (std::ranges::count(trials, Status::pass, &Trial::status) == 0)
      return {undecided, "could not tell: neither version passed any run", last_fault(trials.back())};
    return {passed, "no regression found against " + old_version_.label(),
            formatted(
                "with 95% confidence, any that was missed lowers the suite's pass rate by at most {} points",
                std::ceil(referee_.most_missed_drop() * 100))};
  }

  Verdict regression(std::span<const GatedCase> gated) const {
    const Winnings& winnings = referee_.winnings();
    const bool is_general = winnings.of_general_decline() > winnings.of_broken_cases();
    std::vector<std::string> named = is_general ? worse_cases(gated) : broken_cases(gated, winnings);
    const std::string where = is_general ? "spread over the suite" : "in " + names_of(named);
    return {failed, formatted("regression against {}, {}", old_version_.label(), where),
            "a skill that is no worse gets this verdict at most 5% of the time", std::move(named)};
  }

  const Suite& suite_;
  const GateOptions& options_;
  std::vector<const Case*> cases_;
  OldVersion old_version_;
  Arm new_arm_;
  Arm old_arm_;
  Referee referee_;
  std::map<std::pair<size_t, Side>, size_t> started_;
};

}  // namespace

GateResult run_gate(const Suite& suite, const GateOptions& options, const Observer& observer) {
  Gate gate(suite, options);
  return gate.are_versions_identical() ? gate.pass_without_running() : gate.run(observer);
}

}  // namespace hone::eval
