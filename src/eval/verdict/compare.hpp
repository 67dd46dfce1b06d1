#pragma once

#include "eval/report/report.hpp"
#include "eval/statistics/drops.hpp"
#include "eval/statistics/pass_count.hpp"
#include "eval/verdict/verdict.hpp"
#include "support/json.hpp"

// Two finished reports, side by side. No agent is run.
namespace hone::eval {

// A case's trials in one report.
struct CaseResult {
  Status status = Status::error;  // With repeats, a pass means that none failed.
  PassCount count;
  std::optional<double> score;  // The mean, if it can be compared with the other side's.
};

struct ComparedCase {
  enum class Finding : uint8_t { none, improvement, regression, undecided };

  std::string case_id;
  std::string arm;
  std::optional<CaseResult> before;  // Absent if the case was added.
  std::optional<CaseResult> after;   // Absent if it was removed.
  Finding finding = Finding::none;
  std::optional<double> p_value;
  std::vector<std::string> warnings;  // The first says why it is undecided, if it is.

  bool is_matched() const { return before && after; }
  // "added", "removed", "changed" or "unchanged".
  std::string_view change() const;
};

// A part of the fingerprints that is not the same in the two reports.
struct Difference {
  std::string part;
  std::string before;
  std::string after;
  std::vector<std::string> cases;  // Empty if it is so for the report as a whole.
};

struct Comparison {
  Verdict verdict;
  Path before_file;
  Path after_file;
  std::vector<ComparedCase> cases;
  std::optional<DropFinding> suite;  // Present if there were repeats, and so a test.
  std::vector<Difference> differences;
  std::vector<std::string> warnings;

  size_t count(ComparedCase::Finding finding) const;
};

Comparison compare_reports(const Report& before, const Report& after);

// The same for two places that load_report takes. It also pools one iteration with the rest of its run, and
// warns if a folder has a newer run than any that was taken from it.
Comparison compare_saved(const Path& before, const Path& after);

// skilled's document, with more fields.
Json comparison_json(const Comparison& comparison);

}  // namespace hone::eval
