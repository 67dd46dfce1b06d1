#pragma once

#include "eval/run/run.hpp"

// The trials of a gate or of a set of triggers are no iteration of the suite. They get a folder of their own,
// which `--resume`, `--reuse` and `compare` pass over.
namespace hone::eval {

class OwnFolder {
 public:
  // Takes the next one named KIND-N.
  OwnFolder(const Suite& suite, const RunOptions& options, std::string kind);

  Task task(const Case& subject, const Arm& arm, size_t repeat) const;
  // Writes result.json and the formats that were asked for, and sets the report's file.
  void save(Report& report) const;
  // As KIND.json.
  void save_summary(const Json& summary) const;

 private:
  std::string kind_;
  std::vector<std::string> formats_;
  Path folder_;
};

class OwnRun {
 public:
  // Throws for a case or an engine that cannot be used. The suite outlives this.
  OwnRun(const Suite& suite, const RunOptions& options, std::span<const Case* const> cases,
         const Observer& observer);

  // As Scheduler::perform. The result lasts until the next call.
  std::span<const Trial> perform(std::span<const Task> tasks);

  std::span<const Trial> trials() const { return report_.trials; }
  const std::optional<Stop>& stop() const { return scheduler_.stop(); }

  Report finish(Verdict verdict) &&;

 private:
  Laboratory laboratory_;
  Scheduler scheduler_;
  Report report_;
};

}  // namespace hone::eval
