#pragma once

#include <nlohmann/json.hpp>

#include "improve/project.hpp"
#include "support/descriptor.hpp"
#include "support/process.hpp"

// A run that has a process of its own, and a folder through which any server can find, watch and stop it.
namespace hone::improve {

enum class JobKind : uint8_t { run, holdout, gate };
inline constexpr std::string_view job_kind_names[] = {"run", "holdout", "gate"};

// The first three are those of a job that has not ended. The names are skilled's.
enum class JobStatus : uint8_t {
  starting,
  running,
  unresponsive,
  completed,
  failed,
  cancelled,
  timed_out,
  interrupted
};
inline constexpr std::string_view job_status_names[] = {
    "starting", "running", "unresponsive", "completed", "failed", "cancelled", "timed_out", "interrupted"};

struct JobOrder {
  JobKind kind = JobKind::run;
  nlohmann::json arguments;  // The tool's, less those that only say how to wait for it.

  bool operator==(const JobOrder&) const = default;
};

struct JobState {
  JobStatus status = JobStatus::starting;
  int64_t created = 0;  // In seconds since 1970.
  int64_t updated = 0;
  size_t done = 0;
  size_t planned = 0;  // Zero if that is not known.
  Path report;         // Its folder. Holdouts have none that may be shown.
  Json outcome;        // What it came to, as the tools show it.

  bool has_ended() const { return status > JobStatus::unresponsive; }
};

class Job {
 public:
  explicit Job(Path folder) : folder_(std::move(folder)) {}

  std::string id() const { return folder_.filename(); }
  JobOrder order() const;
  // What the worker last saved, corrected for a worker that has died or stopped.
  JobState state() const;
  // The skill as a run found it.
  Path skill_copy() const { return folder_ / "skill"; }

  // Asks the worker to stop, or kills one that cannot hear that.
  void cancel() const;

  // For the worker, which is taken for alive while it keeps the descriptor.
  Descriptor claim() const;
  void save(JobState state) const;
  bool is_cancelled() const;

 private:
  friend class Jobs;

  JobState saved_state() const;
  std::optional<pid_t> worker() const;

  Path folder_;
};

class Jobs {
 public:
  // `worker` starts a process that calls work_on, once the job's folder is added to its arguments.
  Jobs(Path folder, Launch worker) : folder_(std::move(folder)), worker_(std::move(worker)) {}

  // Starts the job of this key, unless that has been done, or `check` throws. Throws if the key had another
  // order.
  Job start(std::string_view key, const JobOrder& order, const std::function<void()>& check) const;
  // The newest first.
  std::vector<Job> all() const;

 private:
  void launch(const Job& job) const;

  Path folder_;
  Launch worker_;
};

std::optional<Job> find_job(const Path& jobs_folder, std::string_view id);

}  // namespace hone::improve
