#pragma once

#include "eval/trial/trial.hpp"
#include "eval/verdict/verdict.hpp"
#include "support/paths.hpp"

namespace hone::eval {

inline constexpr size_t most_repeats = 10'000;

// What a run set out to do. It is in each iteration's run.json before any trial starts.
struct RunPlan {
  std::string id;
  std::string skill_name;
  std::string suite_file;
  std::vector<std::string> cases;  // In order. For a shard, those of the whole run.
  std::vector<std::string> arms;
  size_t first_iteration = 1;  // Repeat N is saved in the Nth iteration from this one.
  size_t repeats = 1;
  size_t shard = 1;  // It takes every `shards`th case, from this one.
  size_t shards = 1;
  std::string digest;  // Of the cases, arms, repeats and fingerprints: the same for all shards of one run.
  int64_t started = 0;

  bool takes(size_t case_index) const { return case_index % shards == shard - 1; }
  size_t trials() const;
  std::string iteration_folder(size_t repeat) const;
  // Where the report over all repeats is: the iteration's folder, or one such as pooled-3-7.
  std::string report_folder() const;
  std::string trial_folder(std::string_view case_id, std::string_view arm, size_t repeat) const;
};

// A result.json, hone's or skilled's.
struct Report {
  std::string skill_name;
  std::string skill_path;
  std::string schema_version = "v1alpha1";
  std::string engine;
  std::string engine_version;
  std::string provider;
  std::string model;
  std::string start_time;
  std::string end_time;
  std::vector<Trial> trials;  // By repeat, then case, then arm.

  std::optional<RunPlan> plan;  // Absent in skilled's.
  size_t repeat = 0;            // If it holds just one of the plan's several repeats, which.
  std::string stop_reason;      // Why some planned trials were not run.
  std::vector<std::string> notes;
  // Of a gate or a set of triggers. It, and no count of passes, is then what the report says.
  std::optional<Verdict> verdict;

  Path file;  // Where it was read from or written to.
  // The folder of the iterations, where load_evidence finds the trials' transcripts.
  Path home() const { return file.parent_path().parent_path(); }
  bool has_arm(std::string_view arm) const;
  std::vector<std::string> arms() const;
  // How many planned trials it lacks.
  size_t missing() const;
};

struct Tally {
  size_t passed = 0;
  size_t failed = 0;
  size_t errors = 0;
  size_t skipped = 0;
  uint64_t milliseconds = 0;
  Spending spent;
  Spending judge_spent;

  void add(const Trial& trial);
  size_t total() const { return passed + failed + errors + skipped; }
};

// With no arm, of all of them.
Tally tally_of(const Report& report, std::string_view arm = {});

struct CaseTrials {
  std::string_view id;
  std::vector<const Trial*> trials;

  std::vector<const Trial*> in_arm(std::string_view arm) const;
};

// In the report's order, with those that were planned and never ran. They point into the report.
std::vector<CaseTrials> by_case(const Report& report);

std::string time_in_words(uint64_t milliseconds);
std::string cost_in_words(double dollars);

}  // namespace hone::eval
