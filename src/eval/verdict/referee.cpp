#include "eval/verdict/referee.hpp"

#include <algorithm>

#include "eval/statistics/estimates.hpp"

namespace hone::eval {
namespace {

// These trade runs against the chance of finding a regression. None has a bearing on false alarms.
constexpr size_t usual_screen_size = 40;
constexpr size_t fewest_screenings = 2;
constexpr size_t most_screenings = 8;
constexpr size_t screen_block = 20;  // Suspects are followed up after each so many runs of the screen.

constexpr double least_suspicion = 1.5;
constexpr size_t most_pairs_for_suspect = 20;
constexpr size_t most_pairs_for_suspect_at_once = 2;

// The sweep goes on while the old version is ahead. Its head start is the losses in the screen beyond the
// usual.
constexpr double usual_screen_losses = 0.08;  // For each run of an unchanged suite.
constexpr double least_lead_per_pair = 0.07;
constexpr double most_head_start = 4;
constexpr size_t most_sweep_pairs = 100;
constexpr size_t turns_per_failure = 3;  // That a case sits out when the old version fails it.

// A few runs that end in an error are made again. More could hide a fault, such as a version that hangs.
constexpr size_t most_errors_in_case = 2;
constexpr size_t errors_always_allowed = 3;
constexpr size_t graded_runs_per_error = 10;

size_t divide_up(size_t number, size_t divisor) {
  return (number + divisor - 1) / divisor;
}

size_t usual_screenings(size_t case_count) {
  return std::clamp(divide_up(usual_screen_size, case_count), fewest_screenings, most_screenings);
}

}  // namespace

bool Referee::Probe::needs(Side side) const {
  if (side == Side::after) return !passed_after.has_value();
  return !passed_before.has_value() && (is_pair || passed_after == false);
}

Referee::Referee(size_t case_count, size_t parallelism, size_t screenings)
    : pairs_at_once_(std::max<size_t>(parallelism / 2, 1)),
      screen_at_once_(divide_up(screen_block, parallelism) * parallelism),
      screen_size_(case_count * (screenings > 0 ? screenings : usual_screenings(case_count))),
      cases_(case_count),
      winnings_(case_count) {
  plan();
}

void Referee::report(std::span<const RunOutcome> outcomes) {
  const bool is_sound = take_outcomes(outcomes);
  wanted_.clear();
  if (!is_sound) {
    decision_ = Decision::too_many_errors;
    return;
  }
  const auto is_done = [](const Probe& probe) {
    return !probe.needs(Side::before) && !probe.needs(Side::after);
  };
  if (std::ranges::all_of(probes_, is_done)) {
    for (const Probe& probe : probes_) settle(probe);
    probes_.clear();
  }
  if (winnings_.is_proof()) {
    decision_ = Decision::regression;
    return;
  }
  plan();
}

double Referee::most_missed_drop() const {
  // A screening is a loss with a chance of before * (1 - after), which is no less than before - after, or 0.
  return most_mean_chance(screen_losses_, screen_size_);
}

// False if there have been too many errors.
bool Referee::take_outcomes(std::span<const RunOutcome> outcomes) {
  bool is_case_stuck = false;
  auto outcome = outcomes.begin();
  for (Probe& probe : probes_) {
    for (const Side side : {Side::before, Side::after}) {
      if (!probe.needs(side)) continue;
      if (*outcome == RunOutcome::error) {
        ++errors_;
        is_case_stuck |= ++cases_[probe.case_index].errors > most_errors_in_case;
      } else {
        ++graded_;
        (side == Side::before ? probe.passed_before : probe.passed_after) = *outcome == RunOutcome::passed;
      }
      ++outcome;
    }
  }
  return !is_case_stuck && errors_ <= errors_always_allowed + graded_ / graded_runs_per_error;
}

void Referee::settle(const Probe& probe) {
  CaseRecord& record = cases_[probe.case_index];
  if (probe.is_pair) {
    const Pair pair{.passed_before = *probe.passed_before, .passed_after = *probe.passed_after};
    winnings_.add(probe.case_index, pair, record.before);
    ++record.pairs;
    lead_ += (pair.passed_before ? 1 : 0) - (pair.passed_after ? 1 : 0) - least_lead_per_pair;
  } else if (probe.passed_before == true) {
    ++screen_losses_;
  }
  if (probe.passed_before) record.before.add(*probe.passed_before);
  record.after.add(*probe.passed_after);
  record.suspicion = suspicion(record.before, record.after);
}

void Referee::plan() {
  if (probes_.empty()) add_suspects();
  if (probes_.empty()) add_screen();
  if (probes_.empty()) add_sweep();
  if (probes_.empty()) decision_ = Decision::no_regression;
  for (const Probe& probe : probes_) {
    for (const Side side : {Side::before, Side::after})
      if (probe.needs(side)) wanted_.push_back({.case_index = probe.case_index, .side = side});
  }
}

void Referee::add_suspects() {
  std::vector<size_t> suspects;
  for (size_t index = 0; index < cases_.size(); ++index) {
    if (cases_[index].suspicion >= least_suspicion && cases_[index].pairs < most_pairs_for_suspect)
      suspects.push_back(index);
  }
  std::ranges::stable_sort(suspects, std::greater(), [&](size_t index) { return cases_[index].suspicion; });
  const size_t pairs = std::min(pairs_at_once_, suspects.size() * most_pairs_for_suspect_at_once);
  for (size_t pair = 0; pair < pairs; ++pair)
    probes_.push_back({.case_index = suspects[pair % suspects.size()], .is_pair = true});
}

void Referee::add_screen() {
  const size_t end = std::min(screened_ + screen_at_once_, screen_size_);
  for (; screened_ < end; ++screened_) probes_.push_back({.case_index = screened_ % cases_.size()});
}

void Referee::add_sweep() {
  const double unusual_losses =
      static_cast<double>(screen_losses_) - usual_screen_losses * static_cast<double>(screen_size_);
  if (unusual_losses <= 0 || std::min(unusual_losses, most_head_start) + lead_ <= 0) return;
  // Evenly, but less on cases that the old version fails too, where a decline is hard to see.
  std::vector<size_t> turns;
  for (const CaseRecord& record : cases_)
    turns.push_back(record.pairs + turns_per_failure * record.before.failures());
  for (; probes_.size() < pairs_at_once_ && swept_ < most_sweep_pairs; ++swept_) {
    const auto next = std::ranges::min_element(turns);
    ++*next;
    probes_.push_back({.case_index = static_cast<size_t>(next - turns.begin()), .is_pair = true});
  }
}

}  // namespace hone::eval
