#include "eval/holdout/holdout.hpp"

#include "eval/suite/places.hpp"
#include "eval/verdict/gate.hpp"
#include "eval/verdict/old_version.hpp"
#include "eval/verdict/own_run.hpp"
#include "eval/verdict/samples.hpp"
#include "support/format.hpp"
#include "support/hash.hpp"

namespace hone::eval {
namespace {

using enum Verdict::Kind;

Path home_of(const Suite& suite) {
  if (Places(suite.root).may_read(holdout_store())) {
    throw Error(ErrorCode::usage,
                formatted("{} is in the skill's workspace, so it cannot hide the holdouts' trials",
                          display(holdout_store())),
                "set XDG_DATA_HOME to a folder elsewhere");
  }
  return holdout_store() /
         formatted("{}-{}", suite.root.filename().native(), quick_hash(suite.file.native()).substr(0, 8));
}

std::vector<Task> tasks_for(const OwnFolder& folder, std::span<const Case* const> cases,
                            std::span<const Arm> arms, size_t repeats) {
  std::vector<Task> tasks;
  for (size_t repeat = 1; repeat <= repeats; ++repeat) {
    for (const Case* subject : cases) {
      for (const Arm& arm : arms) tasks.push_back(folder.task(*subject, arm, repeat));
    }
  }
  return tasks;
}

// By case, of those that were graded.
std::map<std::string_view, double> rates_in(std::span<const TrialGroup> groups, std::string_view arm) {
  std::map<std::string_view, double> rates;
  for (const TrialGroup& group : groups) {
    if (group.arm == arm && !group.samples.empty()) rates[group.case_id] = group.count().rate();
  }
  return rates;
}

std::vector<HoldoutTotals> totals_of(const Report& report, std::span<const Arm> arms) {
  const std::vector<TrialGroup> groups = group_trials(report);
  const auto own = rates_in(groups, with_skill);
  std::vector<HoldoutTotals> all;
  for (const Arm& arm : arms) {
    std::vector<double> rates;
    std::vector<double> gains;
    for (const auto& [id, rate] : rates_in(groups, arm.name)) {
      rates.push_back(rate);
      if (arm.name != with_skill && own.contains(id)) gains.push_back(own.at(id) - rate);
    }
    all.push_back({.arm = arm.name, .tally = tally_of(report, arm.name), .rate = mean_rate(rates)});
    if (!gains.empty()) all.back().gain = mean_difference(gains);
  }
  return all;
}

std::string gain_in_words(const Interval& gain, std::string_view label) {
  const char* finding = "that could be chance";
  if (gain.low > 0) finding = "it is better";
  if (gain.high < 0) finding = "it is worse";
  return formatted("{:+.0f} points against {} (95% interval {:+.0f} to {:+.0f}), so {}", gain.value * 100,
                   label, gain.low * 100, gain.high * 100, finding);
}

Verdict verdict_of(const HoldoutResult& result, std::string_view old_label) {
  size_t errors = 0;
  for (const HoldoutTotals& totals : result.totals) errors += totals.tally.errors;
  if (errors > 0) {
    return {undecided, formatted("could not tell: {} ended in an error", counted(errors, "holdout run")),
            "their causes are not shown: try an ordinary run, which may have the same"};
  }
  const Tally& own = result.totals[0].tally;
  Verdict verdict{own.failed == 0 ? passed : failed,
                  formatted("{} of {} passed", own.passed, counted(own.total(), "holdout run"))};
  const auto old = std::ranges::find(result.totals, old_skill, &HoldoutTotals::arm);
  if (result.standing.leaks.any())
    return {failed, verdict.message, "some holdouts have leaked, so this shows nothing: replace them"};
  if (old != result.totals.end() && old->gain) verdict.hint = gain_in_words(*old->gain, old_label);
  return verdict;
}

}  // namespace

std::string HoldoutStanding::uses_in_words() const {
  if (history.uses == 0) return formatted("{}, never used", counted(cases, "holdout"));
  return formatted("{}, used {}{}", counted(cases, "holdout"), counted(history.uses, "time"),
                   history.versions > 1 ? formatted(" in {} versions", history.versions) : "");
}

std::vector<std::string> HoldoutStanding::warnings() const {
  std::vector<std::string> lines;
  if (history.uses > 1)
    lines.emplace_back(
        "the holdouts have been used more than once: a skill that was revised in between may be tuned to "
        "them");
  if (history.has_changed()) {
    lines.push_back(
        formatted("the holdouts have changed since their last use: {} added, {} edited, {} removed",
                  history.added, history.edited, history.removed));
  }
  if (leaks.into_skill > 0)
    lines.push_back(formatted("the skill has text from {}", counted(leaks.into_skill, "holdout")));
  if (leaks.into_cases > 0)
    lines.push_back(formatted("the ordinary cases repeat {}", counted(leaks.into_cases, "holdout")));
  return lines;
}

HoldoutStanding inspect_holdouts(const Suite& suite) {
  return {.cases = select_cases(suite, {}, {}, true).size(),
          .history = holdout_history(suite),
          .leaks = find_leaks(suite, arm_with_skills(suite))};
}

HoldoutResult run_holdouts(const Suite& suite, const HoldoutOptions& options,
                           const std::function<void(size_t done, size_t planned)>& progress) {
  const std::vector<const Case*> cases = select_cases(suite, {}, {}, true);
  std::vector<Arm> arms = {arm_with_skills(suite)};
  std::optional<OldVersion> old;
  if (!options.against.empty())
    arms.push_back(arm_with_skills(
        suite, std::string(old_skill),
        old.emplace(tested_skill(suite).folder, options.against, options.against_label).folder()));
  if (suite.has_baseline) arms.push_back(arm_without_skills());
  HoldoutResult result{.standing = {.cases = cases.size(),
                                    .history = holdout_history(suite),
                                    .leaks = find_leaks(suite, arms[0])}};

  const size_t planned = cases.size() * arms.size() * options.run.repeats;
  size_t done = 0;
  bool is_counted = false;
  // A run that fails before anything is graded has told nobody anything.
  const Observer observer{.finished = [&](const Task& /*task*/, const Trial& trial) {
    if (trial.is_sample() && !std::exchange(is_counted, true))
      result.standing.history = record_holdout_use(suite);
    progress(++done, planned);
  }};
  const RunOptions hidden{.overrides = options.run.overrides,
                          .home = home_of(suite),
                          .formats = {"html"},
                          .budget = options.run.budget};
  OwnRun run(suite, hidden, cases, observer);
  const OwnFolder folder(suite, hidden, "use");
  progress(done, planned);
  const std::span<const Trial> trials = run.perform(tasks_for(folder, cases, arms, options.run.repeats));

  if (const std::optional<Stop>& stop = run.stop();
      stop && (trials.size() < planned || stop->cause == Stop::Cause::fatal)) {
    result.verdict = {undecided, "could not tell: " + stop->reason, stop->hint};
  } else {
    result.totals = totals_of({.trials = {trials.begin(), trials.end()}}, arms);
    result.verdict = verdict_of(result, old ? old->label() : "");
  }
  Report report = std::move(run).finish(result.verdict);
  report.notes.push_back(result.standing.uses_in_words());
  std::ranges::copy(result.standing.warnings(), std::back_inserter(report.notes));
  folder.save(report);
  result.folder = report.file.parent_path();
  return result;
}

}  // namespace hone::eval
