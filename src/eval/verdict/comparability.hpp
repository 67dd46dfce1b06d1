#pragma once

#include "eval/verdict/compare.hpp"
#include "eval/verdict/samples.hpp"

// What of two reports may be compared, and what differs between them.
namespace hone::eval {

// One is null for a case that was added or removed.
struct GroupPair {
  const TrialGroup* before = nullptr;
  const TrialGroup* after = nullptr;
};

// In the order of `after`, then those that it lacks.
std::vector<GroupPair> pair_groups(std::span<const TrialGroup> before, std::span<const TrialGroup> after);

bool have_one_subject(const Report& before, const Report& after);
std::vector<Difference> differences_between(const Report& before, const Report& after,
                                            std::span<const GroupPair> pairs);
std::vector<std::string> warnings_about(const Report& before, const Report& after);

// Whether any of its samples was scored on assertions.
bool is_scored(const TrialGroup& group);
// These take groups that have samples. Only fingerprints can show the first.
bool were_graded_differently(const TrialGroup& before, const TrialGroup& after);
// Why their scores cannot be compared. Empty if they can.
std::string score_obstacle(const TrialGroup& before, const TrialGroup& after);

}  // namespace hone::eval
