#pragma once

#include "eval/run/scheduler.hpp"

// A whole run of a suite: planning it, taking up earlier trials, carrying it out and reporting.
namespace hone::eval {

struct RunOptions {
  Overrides overrides;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  Path home;  // Empty for default_home.
  size_t repeats = 1;
  size_t shard = 1;
  size_t shards = 1;
  std::vector<std::string> formats;  // Empty for the suite's.
  Budget budget;
  bool resumes = false;  // The newest run in the home, whose cases, arms and repeats then count.
  bool reuses = false;
};

// The folder that its iterations go in, as a real path.
Path home_of(const Suite& suite, const RunOptions& options);

// What a run would do. To find that out calls no model, and writes nothing.
struct Estimate {
  std::vector<const Case*> cases;
  size_t agent_runs = 0;
  size_t judge_runs = 0;
  // From the newest saved trials, if there are any.
  size_t trials_known = 0;
  std::optional<uint64_t> tokens;
  std::optional<double> dollars;
};

// In these two, the suite has had the overrides applied.
Estimate estimate_run(const Suite& suite, const RunOptions& options);

struct RunObserver : Observer {
  // Before any trial: the report so far, with its plan and any trials that were taken up, and what is left to
  // do.
  std::function<void(const Report&, std::span<const Task>)> planned;
  // After the reports are written, even on Ctrl-C.
  std::function<void(const Report&)> reported;
};

inline constexpr const char* interrupted_reason = "it was interrupted";

struct RunResult {
  Report report;
  std::optional<Stop> stop;
};

RunResult run_suite(const Suite& suite, const RunOptions& options, const RunObserver& observer);

// Applies the suite's present checks to the trials of an earlier run, as a new run. No agent is started.
RunResult regrade_run(const Suite& suite, const Report& earlier, const RunOptions& options,
                      const RunObserver& observer);

// A report with no trials yet, which names the laboratory's skill, engine and model.
Report blank_report(const Laboratory& laboratory, const RunPlan& plan);
// Fills in what its trials show, and the time of its end.
void close_report(Report& report);
// Puts the trials in order, closes the report, and writes it in each format.
void conclude(Report& report, const Path& home, std::span<const std::string> formats);

}  // namespace hone::eval
