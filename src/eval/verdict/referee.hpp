#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "eval/statistics/winnings.hpp"

// The gate's method, with no input or output: it asks for runs, is told how they went, and decides.
//
// The screen runs the new version a fixed number of times on every case, and the old one only where that
// fails. It picks suspects, and bounds what could have been missed. Only fresh pairs of runs are evidence:
// first on the suspects, then, if the new version lost often, in a sweep of the whole suite.
namespace hone::eval {

enum class Side : uint8_t { before, after };
enum class RunOutcome : uint8_t { passed, failed, error };

struct WantedRun {
  size_t case_index = 0;
  Side side = Side::after;
};

enum class Decision : uint8_t { open, no_regression, regression, too_many_errors };

struct CaseRecord {
  PassCount before;
  PassCount after;
  size_t pairs = 0;
  size_t errors = 0;
  double suspicion = 0;
};

class Referee {
 public:
  // `screenings` is how often the screen runs each case. Zero lets the size of the suite choose.
  Referee(size_t case_count, size_t parallelism, size_t screenings = 0);

  // Runs that may be made in any order, or at once. Empty when there is a decision.
  const std::vector<WantedRun>& wanted() const { return wanted_; }
  // One outcome for each wanted run, in that order: the order in which runs end depends on how they went.
  void report(std::span<const RunOutcome> outcomes);

  Decision decision() const { return decision_; }
  const Winnings& winnings() const { return winnings_; }
  std::span<const CaseRecord> cases() const { return cases_; }
  size_t screen_size() const { return screen_size_; }

  // For Decision::no_regression. With 95% confidence, the cases' falls in pass rate average no more than
  // this. A case that rose counts as no fall.
  double most_missed_drop() const;

 private:
  // A run of the screen, or a pair.
  struct Probe {
    size_t case_index = 0;
    bool is_pair = false;
    std::optional<bool> passed_before;
    std::optional<bool> passed_after;

    bool needs(Side side) const;
  };

  bool take_outcomes(std::span<const RunOutcome> outcomes);
  void settle(const Probe& probe);
  void plan();
  void add_suspects();
  void add_screen();
  void add_sweep();

  size_t pairs_at_once_;
  size_t screen_at_once_;
  size_t screen_size_;
  std::vector<CaseRecord> cases_;
  Winnings winnings_;

  std::vector<Probe> probes_;  // Under way, in the order in which they were chosen.
  std::vector<WantedRun> wanted_;
  Decision decision_ = Decision::open;

  size_t screened_ = 0;
  size_t screen_losses_ = 0;  // Times that the new version failed and the old one then passed.
  size_t swept_ = 0;
  double lead_ = 0;  // Of the old version in pairs, less what a general decline would have given it.
  size_t graded_ = 0;
  size_t errors_ = 0;
};

}  // namespace hone::eval
