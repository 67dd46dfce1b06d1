#include "eval/run/run.hpp"

#include "eval/report/formats.hpp"
#include "eval/run/earlier.hpp"
#include "eval/run/home.hpp"
#include "eval/run/plan.hpp"
#include "eval/trial/store.hpp"
#include "support/error.hpp"
#include "support/file_lock.hpp"
#include "support/format.hpp"
#include "support/sha256.hpp"
#include "support/timestamp.hpp"

namespace hone::eval {
namespace {

std::vector<Arm> arms_of(const Suite& suite, const RunPlan& plan) {
  std::vector<Arm> arms;
  for (const std::string& name : plan.arms) {
    if (name != with_skill && name != without_skill)
      throw Error(ErrorCode::usage, "that run was made by `hone eval gate`", "run the gate again");
    arms.push_back(name == with_skill ? arm_with_skills(suite) : arm_without_skills());
  }
  return arms;
}

// A run whose cases have been prepared, so that nothing is written if one cannot be.
class Run {
 public:
  Run(const Suite& suite, const RunOptions& options, RunPlan run_plan)
      : plan(std::move(run_plan)),
        cases(cases_of(suite, plan)),
        arms(arms_of(suite, plan)),
        laboratory(suite, options.overrides, home_of(suite, options)),
        options_(options) {
    std::string all = std::to_string(plan.repeats);
    for (const Case* subject : cases) {
      for (const Arm& arm : arms) {
        all += formatted("\n{} {}", subject->id, arm.name);
        for (const auto& [part, value] : laboratory.fingerprint_without_version(*subject, arm))
          all += " " + value;
      }
    }
    if (plan.digest.empty()) plan.digest = sha256(all);
  }

  // Both arms of a case run side by side, so that a bad hour of the model's falls on both.
  std::vector<Task> tasks() const {
    std::vector<Task> all;
    for (size_t repeat = 1; repeat <= plan.repeats; ++repeat) {
      for (size_t index = 0; index < cases.size(); ++index) {
        for (const Arm& arm : plan.takes(index) ? arms : std::span<const Arm>())
          all.push_back({cases[index], &arm, repeat, plan.trial_folder(cases[index]->id, arm.name, repeat)});
      }
    }
    return all;
  }

  FolderLock lock() const {
    const Path folder = laboratory.home() / plan.iteration_folder(1);
    return {folder, FolderLock::Kind::exclusive, [&] {
              throw Error(ErrorCode::in_the_way, formatted("the run in {} is still going", display(folder)),
                          "wait for it");
            }};
  }

  RunResult perform(Report report, std::span<const Task> left, const RunObserver& observer,
                    const Scheduler::Work& work = {}) {
    if (observer.planned) observer.planned(report, left);
    Scheduler scheduler(laboratory, options_.budget, observer);
    const auto finish = [&](std::string reason) {
      if (report.missing() > 0) report.stop_reason = std::move(reason);
      conclude(report, laboratory.home(),
               options_.formats.empty() ? laboratory.suite().formats : options_.formats);
      if (observer.reported) observer.reported(report);
    };
    try {
      std::ranges::move(scheduler.perform(left, work), std::back_inserter(report.trials));
    } catch (...) {
      report.trials = saved_trials(laboratory.home(), plan);
      finish(interrupted_reason);
      throw;
    }
    finish(scheduler.stop() ? scheduler.stop()->reason : "some trials could not be taken up");
    const bool is_cut_short =
        scheduler.stop() && (report.missing() > 0 || scheduler.stop()->cause == Stop::Cause::fatal);
    return {std::move(report), is_cut_short ? scheduler.stop() : std::nullopt};
  }

  RunPlan plan;
  const std::vector<const Case*> cases;
  const std::vector<Arm> arms;
  Laboratory laboratory;

 private:
  const RunOptions& options_;
};

// The agent's answer is to the old question.
std::string why_not_regraded(const Trial& saved, const Fingerprint& now) {
  std::vector<std::string> changed = differences(saved.fingerprint, now);
  std::erase_if(changed, [](const std::string& part) { return part != "case" && part != "fixtures"; });
  return changed.empty() ? "" : formatted("its {} changed since it ran", join(changed, " and "));
}

}  // namespace

Path home_of(const Suite& suite, const RunOptions& options) {
  return real_path(options.home.empty() ? default_home(suite) : options.home);
}

RunResult run_suite(const Suite& suite, const RunOptions& options, const RunObserver& observer) {
  if (options.reuses && !options.overrides.workspace.empty())
    throw Error(ErrorCode::usage, "no fingerprint covers the files of --workspace, so no trial can be reused",
                "leave out --reuse");
  Run run(suite, options, plan_for(suite, options));
  run.laboratory.check_engine();
  if (!options.resumes) claim_iterations(run.laboratory.home(), run.plan);
  const FolderLock lock = run.lock();
  Report report = blank_report(run.laboratory, run.plan);
  std::vector<Task> tasks = run.tasks();
  if (options.resumes) report.trials = take_finished(run.laboratory, tasks);
  if (options.reuses)
    std::ranges::move(take_reusable(run.laboratory, tasks, report.trials), std::back_inserter(report.trials));
  return run.perform(std::move(report), tasks, observer);
}

RunResult regrade_run(const Suite& suite, const Report& earlier, const RunOptions& options,
                      const RunObserver& observer) {
  if (!earlier.plan)
    throw Error(ErrorCode::invalid_input, formatted("{} has no saved trials", display(earlier.file)),
                "only hone's own runs can be regraded");
  // Otherwise what was judged for free could now be paid for, unasked.
  if (options.overrides.engine.empty() && !earlier.engine.empty() && earlier.engine != suite.engine.name)
    throw Error(ErrorCode::usage,
                formatted("that run was on {}, and the suite is for {}", earlier.engine, suite.engine.name),
                "say which is to judge, with --engine");
  RunPlan plan = *earlier.plan;
  plan.digest.clear();
  if (earlier.repeat != 0) plan.repeats = 1;
  std::vector<std::string> selected;
  for (const Case* subject : select_cases(suite, options.include, options.exclude))
    selected.push_back(subject->id);
  std::ranges::sort(selected);
  if (plan.shards == 1)
    std::erase_if(plan.cases, [&](auto& id) { return !std::ranges::binary_search(selected, id); });
  if (plan.cases.empty())
    throw Error(ErrorCode::not_found, formatted("{} has none of these cases", display(earlier.file)),
                "run them with `hone eval run`");
  Run run(suite, options, plan);
  std::map<std::string, const Trial*> saved;
  claim_iterations(run.laboratory.home(), run.plan);
  const FolderLock lock = run.lock();
  for (const Trial& trial : earlier.trials)
    saved[run.plan.trial_folder(trial.case_id, trial.arm, earlier.repeat != 0 ? 1 : trial.repeat)] = &trial;
  std::vector<Task> tasks = run.tasks();
  std::erase_if(tasks, [&](const Task& task) { return !saved.contains(task.folder); });

  Report report = blank_report(run.laboratory, run.plan);
  report.engine = earlier.engine;
  report.provider = earlier.provider;
  report.model = earlier.model;
  report.notes = {
      formatted("graded again, from the trials of {}", earlier.file.parent_path().filename().native())};
  if (selected.size() > plan.cases.size())
    report.notes.push_back(formatted("that run did not have {} of the suite",
                                     counted(selected.size() - plan.cases.size(), "case")));
  return run.perform(std::move(report), tasks, observer, [&](const Task& task) {
    Trial trial = *saved.at(task.folder);
    const std::optional<Evidence> evidence = load_whole_evidence(earlier.home(), trial);
    const std::string obstacle =
        evidence
            ? why_not_regraded(trial, run.laboratory.fingerprint_without_version(*task.subject, *task.arm))
            : "its transcript is not beside the report";
    Tree outputs = load_outputs(earlier.home(), trial);
    if (!obstacle.empty()) trial.ungrade("it cannot be graded again: " + obstacle);
    return run.laboratory.regrade(task, trial, evidence.value_or(Evidence()), std::move(outputs));
  });
}

Report blank_report(const Laboratory& laboratory, const RunPlan& plan) {
  const agent::EngineSettings& engine = laboratory.engine_settings();
  return {.skill_name = laboratory.suite().skill_name,
          .skill_path = laboratory.suite().root,
          .engine = engine.name,
          .provider = engine.model.provider,
          .model = engine.model.name,
          .start_time = time_text(plan.started),
          .plan = plan,
          .notes = laboratory.caveats()};
}

void close_report(Report& report) {
  for (const Trial& trial : report.trials) {
    if (trial.fingerprint.contains("engine_version"))
      report.engine_version = trial.fingerprint.at("engine_version");
    if (report.model.empty()) report.model = trial.observed_model;
  }
  report.end_time = time_text(std::time(nullptr));
}

void conclude(Report& report, const Path& home, std::span<const std::string> formats) {
  std::map<std::string_view, size_t> places;
  for (const std::string& id : report.plan->cases) places.emplace(id, places.size());
  std::ranges::stable_sort(report.trials, {}, [&](const Trial& trial) {
    return std::tuple(trial.repeat, places.at(trial.case_id),
                      std::ranges::find(report.plan->arms, trial.arm));
  });
  close_report(report);
  write_run_reports(report, home, formats);
}

}  // namespace hone::eval
