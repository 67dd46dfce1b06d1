#pragma once

#include "eval/run/run.hpp"
#include "eval/statistics/estimates.hpp"
#include "eval/verdict/trigger_queries.hpp"
#include "eval/verdict/verdict.hpp"

// Whether an agent picks a skill for the requests that it is meant for, and for no others.
namespace hone::eval {

struct TriggerOptions {
  RunOptions run;
  Path queries;                     // Empty for the skill's own.
  std::vector<std::string> rivals;  // As select_skills takes them.
  double threshold = 0.5;           // The share of a query's runs from which it counts as triggering.
};

struct QueryResult {
  TriggerQuery query;
  std::string case_id;
  PassCount triggers;                    // A pass is a run that activated the skill.
  size_t missing = 0;                    // Runs that ended in an error, or never started.
  std::map<std::string, size_t> rivals;  // How many runs activated each.
  Verdict::Kind outcome = Verdict::Kind::undecided;
};

struct TriggerResult {
  Report report;  // With the verdict.
  std::string description;
  std::vector<std::string> rivals;
  std::vector<QueryResult> queries;
  // Each query weighs the same. They are absent if no query should trigger, and if none did.
  std::optional<Interval> recall;
  std::optional<Interval> precision;

  const Verdict& verdict() const { return *report.verdict; }
  size_t count(Verdict::Kind outcome) const;
};

// The suite that an operand means, or for a skill that has none, one with no cases.
Suite suite_for_triggers(const std::string& operand);

// The suite has had the overrides applied. Trials and reports are saved in a new folder, triggers-N.
TriggerResult run_triggers(Suite suite, const TriggerOptions& options, const Observer& observer);

// skill-creator's document, with more fields.
Json triggers_json(const TriggerResult& result);

}  // namespace hone::eval
