#pragma once

#include "eval/run/run.hpp"
#include "eval/verdict/referee.hpp"
#include "eval/verdict/verdict.hpp"

// Runs a suite on two versions of a skill, for as long as the Referee asks.
namespace hone::eval {

// The arm of the version that is compared against. The new one is `with_skill`.
inline constexpr std::string_view old_skill = "old_skill";

struct GateOptions {
  RunOptions run;             // Less its repeats, shards, resuming and reuse: only fresh runs are evidence.
  std::string against;        // A folder or a git revision.
  std::string against_label;  // What to call it, if not that.
  size_t screenings = 0;      // Of each case. Zero lets the size of the suite choose.
  size_t most_runs = 0;       // Zero for no limit.
};

struct GatedCase {
  std::string id;
  PassCount before;
  PassCount after;
  // If it did worse: a run that failed with the new version and one that passed with the old.
  std::string fault;
  Path failed_run;
  Path passed_run;

  bool did_worse() const { return after.runs > 0 && after.rate() < before.rate(); }
};

struct GateResult {
  Report report;  // With the verdict.
  std::string against;
  std::vector<GatedCase> cases;
  double evidence = 1;                     // A regression is found when it reaches 20.
  std::optional<double> most_missed_drop;  // If it passed.

  const Verdict& verdict() const { return *report.verdict; }
};

// The suite has had the overrides applied. Trials and reports are saved in a new folder, gate-N.
GateResult run_gate(const Suite& suite, const GateOptions& options, const Observer& observer);

Json gate_json(const GateResult& result);

}  // namespace hone::eval
