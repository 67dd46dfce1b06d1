#include "eval/verdict/merge.hpp"

#include <set>

#include "eval/report/formats.hpp"
#include "eval/report/report_file.hpp"
#include "eval/run/home.hpp"
#include "eval/run/run.hpp"
#include "eval/trial/store.hpp"
#include "eval/verdict/samples.hpp"
#include "support/archive.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_numbers_listed = 10;

Error refusal(const std::string& reason, std::string hint) {
  return {ErrorCode::invalid_input, "cannot merge: " + reason, std::move(hint)};
}

bool is_folder_name(const std::string& name) {
  return is_contained_path(name) && !contains(name, "/");
}

// Its names become paths, and its trials are placed by its plan, so both must be as hone writes them.
bool keeps_to_its_plan(const Report& shard) {
  const RunPlan& plan = *shard.plan;
  if (!std::ranges::all_of(plan.cases, is_folder_name) || !std::ranges::all_of(plan.arms, is_folder_name))
    return false;
  std::set<std::string_view> own_cases;
  for (size_t index = 0; index < plan.cases.size(); ++index)
    if (plan.takes(index)) own_cases.insert(plan.cases[index]);
  std::set<std::string> filled;
  return std::ranges::all_of(shard.trials, [&](const Trial& trial) {
    return own_cases.contains(trial.case_id) && is_one_of(trial.arm, plan.arms) &&
           trial.repeat <= plan.repeats &&
           filled.insert(plan.trial_folder(trial.case_id, trial.arm, trial.repeat)).second;
  });
}

Report load_shard(const Path& place) {
  Report shard = load_report(place);
  if (std::optional<Report> whole = whole_run_of(shard)) shard = std::move(*whole);
  if (!shard.plan)
    throw refusal(display(shard.file) + " is no shard", "make shards with `hone eval run --shard I/N`");
  if (shard.repeat != 0) {
    throw refusal(formatted("{} is only one of {} repeats", display(shard.file), shard.plan->repeats),
                  "give the shard's whole output folder");
  }
  if (!keeps_to_its_plan(shard))
    throw refusal(display(shard.file) + " is damaged: its trials are not those of its plan",
                  "run that shard again");
  return shard;
}

// The parts of the fingerprints that are the same for every case of a run.
Fingerprint setup_of(const Report& shard) {
  const auto sample = std::ranges::find_if(
      shard.trials, [](const Trial& trial) { return trial.is_sample() && trial.arm == with_skill; });
  Fingerprint parts = sample == shard.trials.end() ? Fingerprint() : sample->fingerprint;
  for (const char* part : {"case", "fixtures", judge_part}) parts.erase(part);
  return parts;
}

// Empty if they are of one run.
std::string what_differs(const Report& one, const Report& other) {
  const RunPlan& left = *one.plan;
  const RunPlan& right = *other.plan;
  if (left.skill_name != right.skill_name) return "the skill";
  if (left.shards != right.shards)
    return formatted("the number of shards ({} and {})", left.shards, right.shards);
  if (left.repeats != right.repeats)
    return formatted("the number of repeats ({} and {})", left.repeats, right.repeats);
  if (left.arms != right.arms) return "whether they have a baseline";
  if (left.cases != right.cases) return "the list of cases";
  const Fingerprint left_setup = setup_of(one);
  const Fingerprint right_setup = setup_of(other);
  const bool are_setups_known = !left_setup.empty() && !right_setup.empty();
  if (are_setups_known && left_setup != right_setup)
    return "the " + replace_all(join(differences(left_setup, right_setup), ", "), "_", " ");
  if (left.digest == right.digest) return "";
  return are_setups_known ? "some case, its fixtures or its checks" : "their fingerprints";
}

void check_one_run(std::span<const Report> shards) {
  const auto known =
      std::ranges::find_if(shards, [](const Report& shard) { return !setup_of(shard).empty(); });
  const Report& model = known == shards.end() ? shards[0] : *known;
  for (const Report& shard : shards) {
    const std::string difference = what_differs(model, shard);
    if (difference.empty()) continue;
    throw refusal(formatted("{} and {} belong to different runs: they differ in {}", display(model.file),
                            display(shard.file), difference),
                  "run every shard on the same commit, with the same flags");
  }
}

void check_each_once(std::span<const Report> shards) {
  const size_t total = shards[0].plan->shards;
  std::map<size_t, const Report*> by_number;
  for (const Report& shard : shards) {
    const auto [earlier, is_new] = by_number.try_emplace(shard.plan->shard, &shard);
    if (is_new) continue;
    throw refusal(formatted("{} and {} overlap: both are shard {} of {}", display(earlier->second->file),
                            display(shard.file), shard.plan->shard, total),
                  "give each shard once");
  }
  if (by_number.size() == total) return;
  std::vector<std::string> missing;
  for (size_t number = 1; number <= total && missing.size() < most_numbers_listed; ++number)
    if (!by_number.contains(number)) missing.push_back(formatted("{}/{}", number, total));
  const size_t absent = total - by_number.size();
  throw refusal(formatted("{} {} missing: {}{}", counted(absent, "shard"), absent == 1 ? "is" : "are",
                          join(missing, ", "), absent > missing.size() ? ", ..." : ""),
                "give the output folder of every shard");
}

void check_finished(const Report& shard) {
  if (shard.missing() == 0) return;
  throw refusal(formatted("{} is unfinished, with {} not run: {}", display(shard.file),
                          counted(shard.missing(), "trial"), shard.stop_reason),
                "finish it with `hone eval run --resume`");
}

std::vector<std::string> formats_beside(const Report& shard) {
  std::vector<std::string> formats;
  for (const std::string_view format : format_names)
    if (is_file(format_file(shard.file.parent_path(), format))) formats.emplace_back(format);
  return formats;
}

}  // namespace

Report merge_shards(std::span<const Path> places, const Path& home, std::span<const std::string> formats) {
  std::vector<Report> shards;
  std::ranges::transform(places, std::back_inserter(shards), load_shard);
  check_one_run(shards);
  check_each_once(shards);
  std::ranges::for_each(shards, check_finished);
  std::ranges::sort(shards, {}, [](const Report& shard) { return shard.plan->shard; });

  Report merged = shards[0];
  merged.trials.clear();
  RunPlan& plan = *merged.plan;
  plan.shards = 1;
  claim_iterations(home, plan);
  for (const Report& shard : shards) {
    merged.start_time = std::min(merged.start_time, shard.start_time);
    for (const std::string& note : shard.notes)
      if (!is_one_of(note, merged.notes)) merged.notes.push_back(note);
    for (const Trial& trial : shard.trials) {
      Trial& copy = merged.trials.emplace_back(trial);
      copy.folder = plan.trial_folder(trial.case_id, trial.arm, trial.repeat);
      copy_trial(shard.home(), trial, home, copy);
    }
  }
  conclude(merged, home, formats.empty() ? formats_beside(shards[0]) : formats);
  return merged;
}

}  // namespace hone::eval
