#include "eval/verdict/comparability.hpp"

#include <algorithm>
#include <set>

#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

bool has_fingerprint(const Trial& trial) {
  return !trial.fingerprint.empty();
}

std::string part_of(const Trial& trial, const std::string& part) {
  const auto found = trial.fingerprint.find(part);
  return found == trial.fingerprint.end() ? "" : found->second;
}

bool has_score(const Trial* trial) {
  return trial->grading && !trial->grading->assertions.empty() &&
         (trial->grading->status == Status::pass || trial->grading->status == Status::fail);
}

// For want of a fingerprint. skilled's older reports have no rubric id, only the texts of the assertions.
std::string rubric_of(const Trial& trial) {
  std::string rubric = trial.grading->scoring + '\n' + trial.grading->rubric_id;
  if (!trial.grading->rubric_id.empty()) return rubric;
  for (const Assertion& assertion : trial.grading->assertions) rubric += '\n' + assertion.text;
  return rubric;
}

std::vector<const Trial*> samples_of_both(const TrialGroup& before, const TrialGroup& after) {
  std::vector<const Trial*> samples = before.samples;
  samples.insert(samples.end(), after.samples.begin(), after.samples.end());
  return samples;
}

bool all_have_fingerprints(std::span<const Trial* const> trials) {
  return std::ranges::all_of(trials, [](const Trial* trial) { return has_fingerprint(*trial); });
}

template <class Property>
bool varies(std::span<const Trial* const> trials, const Property& property) {
  return std::ranges::any_of(trials,
                             [&](const Trial* trial) { return property(*trial) != property(*trials[0]); });
}

bool part_varies(std::span<const Trial* const> trials, const std::string& part) {
  return varies(trials, [&](const Trial& trial) { return part_of(trial, part); });
}

std::vector<Difference> differences_of_headings(const Report& before, const Report& after) {
  std::vector<Difference> found;
  for (const auto& [part, field] : {std::pair{"engine", &Report::engine},
                                    {"engine_version", &Report::engine_version},
                                    {"provider", &Report::provider},
                                    {"model", &Report::model}}) {
    if (before.*field != after.*field)
      found.push_back({.part = part, .before = before.*field, .after = after.*field});
  }
  return found;
}

std::vector<Difference> differences_of_trials(const Trial& before, const Trial& after) {
  std::vector<Difference> found;
  for (const std::string& part : differences(before.fingerprint, after.fingerprint))
    found.push_back({.part = part, .before = part_of(before, part), .after = part_of(after, part)});
  // An engine's default, or an alias, can come to mean another model.
  const bool are_observed = !before.observed_model.empty() && !after.observed_model.empty();
  if (are_observed && before.observed_model != after.observed_model &&
      part_of(before, "model") == part_of(after, "model"))
    found.push_back(
        {.part = "observed_model", .before = before.observed_model, .after = after.observed_model});
  return found;
}

}  // namespace

std::vector<GroupPair> pair_groups(std::span<const TrialGroup> before, std::span<const TrialGroup> after) {
  std::vector<GroupPair> pairs;
  std::map<std::pair<std::string_view, std::string_view>, size_t> places;
  for (const TrialGroup& group : after) {
    places[{group.case_id, group.arm}] = pairs.size();
    pairs.push_back({.after = &group});
  }
  for (const TrialGroup& group : before) {
    const auto place = places.find({group.case_id, group.arm});
    (place == places.end() ? pairs.emplace_back() : pairs[place->second]).before = &group;
  }
  return pairs;
}

bool have_one_subject(const Report& before, const Report& after) {
  return before.skill_name == after.skill_name && before.schema_version == after.schema_version;
}

std::vector<Difference> differences_between(const Report& before, const Report& after,
                                            std::span<const GroupPair> pairs) {
  if (std::ranges::none_of(before.trials, has_fingerprint) ||
      std::ranges::none_of(after.trials, has_fingerprint))
    return differences_of_headings(before, after);
  std::map<std::string, Difference> by_part;
  std::set<std::string_view> compared;
  for (const auto [old_group, new_group] : pairs) {
    if (old_group == nullptr || new_group == nullptr || new_group->arm == without_skill) continue;
    if (old_group->samples.empty() || new_group->samples.empty()) continue;
    compared.insert(new_group->case_id);

    for (const Difference& difference : differences_of_trials(*old_group->samples[0], *new_group->samples[0]))
      by_part.try_emplace(difference.part, difference).first->second.cases.push_back(new_group->case_id);
  }
  std::vector<Difference> found;
  for (auto& [part, difference] : by_part) {
    if (difference.cases.size() == compared.size()) difference.cases.clear();
    found.push_back(std::move(difference));
  }
  return found;
}

std::vector<std::string> warnings_about(const Report& before, const Report& after) {
  std::vector<std::string> warnings;
  if (before.skill_name != after.skill_name)
    warnings.push_back(
        formatted("the reports are of different skills: `{}` and `{}`", before.skill_name, after.skill_name));
  for (const Report* report : {&before, &after}) {
    if (std::ranges::none_of(report->trials, has_fingerprint)) {
      warnings.push_back(
          formatted("{} has no fingerprints, so its fixtures, judges or environment may have differed unseen",
                    display(report->file)));
    }
    if (report->plan && report->plan->shards > 1) {
      warnings.push_back(formatted("{} is only shard {} of {}; `hone eval merge` joins them",
                                   display(report->file), report->plan->shard, report->plan->shards));
    }
  }
  return warnings;
}

bool is_scored(const TrialGroup& group) {
  return std::ranges::any_of(group.samples, has_score);
}

bool were_graded_differently(const TrialGroup& before, const TrialGroup& after) {
  const std::vector<const Trial*> samples = samples_of_both(before, after);
  return all_have_fingerprints(samples) && part_varies(samples, judge_part);
}

std::string score_obstacle(const TrialGroup& before, const TrialGroup& after) {
  const std::vector<const Trial*> samples = samples_of_both(before, after);
  if (all_have_fingerprints(samples))
    return part_varies(samples, "case") || part_varies(samples, "fixtures")
               ? "the case or its fixtures changed"
               : "";
  if (varies(samples, [](const Trial& trial) { return trial.prompt; })) return "the prompt changed";
  if (samples[0]->prompt.empty()) return "the reports do not give the prompt";
  if (!std::ranges::all_of(samples, has_score)) return "not every run was scored";
  return varies(samples, rubric_of) ? "they were graded differently" : "";
}

}  // namespace hone::eval
