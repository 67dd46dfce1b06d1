#pragma once

#include "cli/command.hpp"
#include "eval/run/run.hpp"

namespace hone::cli {

// A line for each trial as it ends, and on a terminal a line of progress below them.
class TrialDisplay {
 public:
  TrialDisplay(Console& console, bool is_verbose);

  // This object must outlive it.
  eval::RunObserver observer();
  // For a caller that plans its own trials. Zero if their number is not known.
  void expect(size_t trials, bool names_arms, bool names_repeats);
  // For a caller to which one failed trial means nothing.
  void show_only_errors() { shows_only_errors_ = true; }
  void clear_progress() { progress_(""); }

 private:
  void show_plan(const eval::Report& report, size_t left);
  void show_trial(const eval::Trial& trial);
  void show_progress();

  Console& console_;
  bool is_verbose_;
  std::function<void(std::string_view)> progress_;
  Stopwatch watch_;
  size_t expected_ = 0;
  bool names_arms_ = false;
  bool names_repeats_ = false;
  bool shows_only_errors_ = false;
  eval::Tally tally_;
  std::vector<std::string> running_;
};

// ", 1,200 tokens, $0.03", or as much of that as is known.
std::string spending_in_words(const eval::Spending& spent);
std::string tally_in_words(const eval::Tally& tally);
std::string arm_in_words(std::string_view arm);

// The totals and where the reports are, or under --json the document. Gives the exit status: the arm without
// the skill has no say in it.
Exit write_run_result(const eval::RunResult& result, Console& console);

}  // namespace hone::cli
