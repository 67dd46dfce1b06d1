#include "eval/run/plan.hpp"

#include "eval/run/earlier.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::eval {
namespace {

constexpr size_t most_trials = 1'000'000;

}  // namespace

RunPlan plan_for(const Suite& suite, const RunOptions& options) {
  if (options.resumes) return newest_plan(home_of(suite, options));
  RunPlan plan{.skill_name = suite.skill_name,
               .suite_file = suite.file.lexically_relative(suite.root),
               .arms = {std::string(with_skill)},
               .repeats = options.repeats,
               .shard = options.shard,
               .shards = options.shards};
  if (suite.has_baseline) plan.arms.emplace_back(without_skill);
  for (const Case* subject : select_cases(suite, options.include, options.exclude))
    plan.cases.push_back(subject->id);
  if (plan.trials() > most_trials)
    throw Error(ErrorCode::usage, formatted("that is {}, over the limit of {}",
                                            counted(plan.trials(), "trial"), with_separators(most_trials)));
  return plan;
}

std::vector<const Case*> cases_of(const Suite& suite, const RunPlan& plan) {
  std::map<std::string_view, const Case*> by_id;
  for (const Case& subject : suite.cases) by_id[subject.id] = &subject;
  std::vector<const Case*> cases;
  for (const std::string& id : plan.cases) {
    const auto broken = std::ranges::find(suite.broken, id, &BrokenCase::id);
    if (broken != suite.broken.end()) throw Error(broken->discreet_problem());
    if (!by_id.contains(id))
      throw Error(ErrorCode::not_found, formatted("the suite no longer has the case `{}`", id),
                  "start a new run");
    cases.push_back(by_id[id]);
  }
  return cases;
}

}  // namespace hone::eval
