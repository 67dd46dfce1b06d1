#include "eval/run/earlier.hpp"

#include <ranges>
#include <set>

#include "eval/run/home.hpp"
#include "eval/trial/store.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {

RunPlan newest_plan(const Path& home) {
  const std::vector<size_t> iterations = iterations_in(home);
  if (!iterations.empty()) {
    if (auto plan = plan_of(home / formatted("iteration-{}", iterations.back()))) return *plan;
  }
  throw Error(ErrorCode::not_found, formatted("{} has no run of hone's to resume", display(home)),
              "leave out --resume");
}

void visit_earlier_trials(const Path& home, const std::function<bool(const Trial&)>& enough) {
  std::set<std::string> seen;
  for (const size_t iteration : iterations_in(home) | std::views::reverse) {
    try {
      const std::optional<RunPlan> plan = plan_of(home / formatted("iteration-{}", iteration));
      if (plan && seen.insert(plan->id).second && std::ranges::any_of(saved_trials(home, *plan), enough))
        return;
    } catch (const Error&) {
      continue;
    }
  }
}

std::vector<Trial> take_finished(Laboratory& laboratory, std::vector<Task>& tasks) {
  std::vector<Trial> trials;
  std::erase_if(tasks, [&](const Task& task) {
    std::optional<Trial> saved = load_trial(laboratory.home(), task.folder);
    if (!saved || !saved->is_sample()) return false;
    const std::vector<std::string> changed =
        differences(saved->fingerprint, laboratory.fingerprint(*task.subject, *task.arm));
    if (!changed.empty()) {
      throw Error(ErrorCode::in_the_way,
                  formatted("the run cannot be resumed, as this has changed since: {}", join(changed, ", ")),
                  "give the flags that it had, or start another with --reuse, which keeps what still holds");
    }
    trials.push_back(std::move(*saved));
    return true;
  });
  return trials;
}

std::vector<Trial> take_reusable(Laboratory& laboratory, std::vector<Task>& tasks,
                                 std::span<const Trial> held) {
  using Key = std::tuple<std::string, std::string, Fingerprint>;
  std::multimap<Key, Task> wanted;
  for (const Task& task : tasks)
    wanted.emplace(Key{task.subject->id, task.arm->name, laboratory.fingerprint(*task.subject, *task.arm)},
                   task);
  std::set<std::string> taken;
  for (const Trial& trial : held) taken.insert(trial.id);
  std::vector<std::pair<Trial, Task>> matches;
  const int64_t oldest = std::time(nullptr) - std::chrono::seconds(reuse_time).count();
  visit_earlier_trials(laboratory.home(), [&](const Trial& saved) {
    const Key key{saved.case_id, saved.arm, saved.fingerprint};
    const auto match = wanted.lower_bound(key);
    if (match != wanted.end() && match->first == key && saved.is_sample() && saved.finished >= oldest &&
        taken.insert(saved.id).second)
      matches.emplace_back(saved, wanted.extract(match).mapped());
    return wanted.empty();
  });

  std::vector<Trial> trials;
  std::set<std::string> filled;
  for (const auto& [saved, task] : matches) {
    Trial& copy = trials.emplace_back(saved);
    copy.repeat = task.repeat;
    copy.folder = *filled.insert(task.folder).first;
    copy.is_reused = true;
    copy_trial(laboratory.home(), saved, laboratory.home(), copy);
  }
  std::erase_if(tasks, [&](const Task& task) { return filled.contains(task.folder); });
  return trials;
}

}  // namespace hone::eval
