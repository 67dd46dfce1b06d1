#include "eval/verdict/compare.hpp"

#include <algorithm>
#include <set>

#include "eval/verdict/comparability.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::eval {
namespace {

using Finding = ComparedCase::Finding;

// Scores are shares of a few checks, so this is far below any real change.
constexpr double rounding = 1e-9;

constexpr std::string_view the_gate = "`hone eval gate --against OLD`";

// Why a case cannot be judged, and what would mend that.
struct Doubt {
  std::string reason;
  std::string remedy;
};

// A case that both reports have, while it is being judged.
struct Matched {
  size_t index = 0;  // In Comparison::cases.
  Samples marks;
};

// The arm without the skill says nothing about a change to the skill.
bool counts(const ComparedCase& compared) {
  return compared.arm != without_skill;
}

Status status_of(const TrialGroup& group) {
  if (!group.samples.empty()) return group.count().failures() > 0 ? Status::fail : Status::pass;
  return group.errors() > 0 || group.unrun > 0 ? Status::error : Status::skip;
}

std::vector<Mark> marks_of(const TrialGroup& group, bool has_scores) {
  std::vector<Mark> marks;
  for (const Trial* trial : group.samples) {
    const double score = has_scores && trial->grading ? trial->grading->pass_rate() : 0;
    marks.push_back({.passed = trial->status == Status::pass, .score = score});
  }
  return marks;
}

CaseResult result_of(const TrialGroup& group, bool has_scores) {
  CaseResult result{.status = status_of(group), .count = group.count()};
  if (!has_scores) return result;
  double sum = 0;
  for (const Mark& mark : marks_of(group, true)) sum += mark.score;
  result.score = sum / static_cast<double>(group.samples.size());
  return result;
}

// A reused trial is in both reports, and is one sample: it stays on the side that had it first.
TrialGroup without_shared(TrialGroup after, const TrialGroup& before) {
  std::set<std::string_view> earlier;
  for (const Trial* trial : before.samples) earlier.insert(trial->id);
  std::erase_if(after.samples,
                [&](const Trial* trial) { return !trial->id.empty() && earlier.contains(trial->id); });
  return after;
}

Doubt too_few(std::string_view subject) {
  return {formatted("{} dropped, and the repeats are too few to judge that", subject),
          formatted("{} makes as many runs as it needs", the_gate)};
}

// Trials that should be there and say nothing. What the rest show may still be a regression.
std::optional<Doubt> gap_in(const TrialGroup& group, std::string_view side) {
  const std::string remedy = "`hone eval run --resume` makes the runs that are missing";
  const auto error = std::ranges::find(group.others, Status::error, &Trial::status);
  if (error != group.others.end()) {
    return Doubt{formatted("{} ended in an error {}: {}", counted(group.errors(), "run"), side,
                           shortened((*error)->error, 160)),
                 remedy};
  }
  if (group.unrun == 0) return std::nullopt;
  return Doubt{formatted("{} never ran {}", counted(group.unrun, "planned trial"), side), remedy};
}

class Comparer {
 public:
  Comparer(const Report& before, const Report& after) : is_one_subject_(have_one_subject(before, after)) {
    const std::vector<TrialGroup> old_groups = group_trials(before);
    const std::vector<TrialGroup> new_groups = group_trials(after);
    const std::vector<GroupPair> pairs = pair_groups(old_groups, new_groups);
    for (const GroupPair& pair : pairs) add(pair);
    comparison_.differences = differences_between(before, after, pairs);
    comparison_.warnings = warnings_about(before, after);
  }

  Comparison finish() && {
    if (has_repeats_) {
      apply_test();
    } else {
      for (const Matched& matched : matched_) apply_rule(comparison_.cases[matched.index]);
    }
    comparison_.verdict = verdict();
    return std::move(comparison_);
  }

 private:
  void leave_undecided(ComparedCase& compared, std::optional<Doubt> doubt) {
    if (!doubt || !counts(compared) || compared.finding == Finding::undecided) return;
    compared.finding = Finding::undecided;
    compared.warnings.insert(compared.warnings.begin(), std::move(doubt->reason));
    if (!doubt->remedy.empty()) remedies_.insert(std::move(doubt->remedy));
  }

  void add(const GroupPair& pair) {
    const TrialGroup& either = pair.after != nullptr ? *pair.after : *pair.before;
    ComparedCase& compared = comparison_.cases.emplace_back();
    compared.case_id = either.case_id;
    compared.arm = either.arm;
    if (pair.before != nullptr) compared.before = result_of(*pair.before, false);
    if (pair.after != nullptr) compared.after = result_of(*pair.after, false);
    if (pair.after != nullptr) leave_undecided(compared, gap_in(*pair.after, "after"));
    if (compared.is_matched()) match(compared, *pair.before, *pair.after);
  }

  void match(ComparedCase& compared, const TrialGroup& before, const TrialGroup& after) {
    leave_undecided(compared, gap_in(before, "before"));
    has_repeats_ |= counts(compared) && std::max(before.size(), after.size()) > 1;
    if (compared.before->count.passes > 0 && after.samples.empty())
      leave_undecided(compared, Doubt{"it was skipped after"});
    if (before.samples.empty() || after.samples.empty()) return;
    if (were_graded_differently(before, after)) {
      return leave_undecided(compared,
                             Doubt{"its checks or its judge changed, so the results cannot be compared",
                                   "`hone eval regrade` applies today's checks to the old run"});
    }

    const bool has_scores = is_scored(before) || is_scored(after);
    const std::string obstacle =
        is_one_subject_ ? score_obstacle(before, after) : "the skills or schemas differ";
    if (has_scores && !obstacle.empty()) compared.warnings.push_back("scores are not compared: " + obstacle);
    const bool uses_scores = has_scores && obstacle.empty();
    compared.before = result_of(before, uses_scores);
    compared.after = result_of(after, uses_scores);

    const TrialGroup fresh = without_shared(after, before);
    if (!counts(compared)) return;
    if (const size_t shared = after.samples.size() - fresh.samples.size(); shared > 0)
      compared.warnings.push_back(
          formatted("both reports have the same {}, counted once", counted(shared, "run")));
    if (fresh.samples.empty()) return;
    matched_.push_back({.index = comparison_.cases.size() - 1,
                        .marks = {marks_of(before, uses_scores), marks_of(fresh, uses_scores)}});
  }

  // skilled's, for one run a side.
  static void apply_rule(ComparedCase& compared) {
    const double in_rate = compared.after->count.rate() - compared.before->count.rate();
    const double in_score = compared.after->score.value_or(0) - compared.before->score.value_or(0);
    if (in_rate < 0 || in_score < -rounding) {
      compared.finding = Finding::regression;
    } else if (in_rate > 0 || in_score > rounding) {
      compared.finding = Finding::improvement;
    }
  }

  void apply_test() {
    std::vector<Samples> samples;
    for (const Matched& matched : matched_) samples.push_back(matched.marks);
    const DropFindings drops = test_for_drops(samples);
    for (Samples& sides : samples) std::swap(sides.before, sides.after);
    const DropFindings rises = test_for_drops(samples);
    comparison_.suite = drops.suite;
    for (size_t place = 0; place < matched_.size(); ++place) {
      ComparedCase& compared = comparison_.cases[matched_[place].index];
      const auto [drop, p_value] = drops.cases[place];
      if (drop != Drop::none) compared.p_value = p_value;
      if (drop == Drop::real) compared.finding = Finding::regression;
      if (drop == Drop::unjudged) leave_undecided(compared, too_few("it"));
      if (rises.cases[place].drop == Drop::real && compared.finding == Finding::none)
        compared.finding = Finding::improvement;
    }
  }

  Verdict verdict() const {
    using enum Verdict::Kind;

    const std::string tested = "tested on the repeats, with at most 5% false alarms";
    const Drop overall = comparison_.suite.value_or(DropFinding()).drop;
    if (const size_t regressions = comparison_.count(Finding::regression); regressions > 0) {
      if (has_repeats_) return {failed, formatted("{} regressed", counted(regressions, "case")), tested};
      return {failed, formatted("{} did worse (unconfirmed)", counted(regressions, "case")),
              formatted("one run a side cannot tell a regression from chance; {} can", the_gate)};
    }
    if (overall == Drop::real) return {failed, "the suite as a whole regressed", tested};
    if (const size_t open = comparison_.count(Finding::undecided); open > 0)
      return {undecided, formatted("{} could not be judged", counted(open, "case")), join(remedies_, "; ")};
    if (overall == Drop::unjudged) {
      const auto [reason, remedy] = too_few("the suite");
      return {undecided, reason, remedy};
    }
    if (std::ranges::none_of(comparison_.cases, [](auto& one) { return counts(one) && one.is_matched(); }))
      return {undecided, "the reports have no case in common", "check that both are of the same suite"};
    if (has_repeats_) return {passed, "no regression found", tested};
    return {passed, "no case did worse (unconfirmed)",
            formatted("one run a side can miss a regression; {} says how large a one", the_gate)};
  }

  bool is_one_subject_;
  bool has_repeats_ = false;
  std::vector<Matched> matched_;
  std::set<std::string> remedies_;
  Comparison comparison_;
};

}  // namespace

std::string_view ComparedCase::change() const {
  if (!is_matched()) return before ? "removed" : "added";
  const bool is_same = before->status == after->status && before->count.rate() == after->count.rate() &&
                       std::abs(before->score.value_or(0) - after->score.value_or(0)) <= rounding;
  return is_same ? "unchanged" : "changed";
}

size_t Comparison::count(ComparedCase::Finding finding) const {
  return std::ranges::count(cases, finding, &ComparedCase::finding);
}

Comparison compare_reports(const Report& before, const Report& after) {
  for (const Report* report : {&before, &after}) {
    if (!report->verdict) continue;
    throw Error(ErrorCode::invalid_input,
                formatted("{} is of a gate or of triggers, and so no fair sample of the suite",
                          display(report->file)),
                "compare reports of `hone eval run`");
  }
  Comparison comparison = Comparer(before, after).finish();
  comparison.before_file = before.file;
  comparison.after_file = after.file;
  return comparison;
}

}  // namespace hone::eval
