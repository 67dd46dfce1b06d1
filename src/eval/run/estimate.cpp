#include "eval/run/earlier.hpp"
#include "eval/run/home.hpp"
#include "eval/run/model_choice.hpp"
#include "eval/run/plan.hpp"

namespace hone::eval {
namespace {

constexpr size_t enough_trials = 200;

// After the name, a part may have a digest or an address.
std::string_view name_in(const Fingerprint& fingerprint, const char* part) {
  const std::string_view text = fingerprint.contains(part) ? std::string_view(fingerprint.at(part)) : "";
  return text.substr(0, text.find(' '));
}

bool ran_on(const Trial& trial, const agent::EngineSettings& engine) {
  if (name_in(trial.fingerprint, "engine") != engine.name.substr(0, engine.name.find(' '))) return false;
  const std::string_view model = name_in(trial.fingerprint, "model");
  // Which model hone's engine would choose is known only by asking Ollama.
  if (engine.name == builtin_engine && engine.model.name.empty())
    return model.starts_with(engine.model.provider);
  const std::string wanted =
      path_in(engine.model.provider, engine.model.name.empty() ? "default" : engine.model.name);
  return model == wanted || model == path_in("ollama", wanted);
}

Tally recent_trials(const Path& home, const agent::EngineSettings& engine) {
  Tally known;
  visit_earlier_trials(home, [&](const Trial& trial) {
    if (trial.is_sample() && !trial.is_reused && ran_on(trial, engine)) known.add(trial);
    return known.total() == enough_trials;
  });
  return known;
}

}  // namespace

Estimate estimate_run(const Suite& suite, const RunOptions& options) {
  const Path home = home_of(suite, options);
  const RunPlan plan = plan_for(suite, options);
  const std::vector<const Case*> cases = cases_of(suite, plan);
  std::map<std::string, size_t> finished;
  for (const Trial& trial : options.resumes ? saved_trials(home, plan) : std::vector<Trial>())
    finished[trial.case_id] += trial.is_sample() ? 1 : 0;
  Estimate estimate;
  for (size_t index = 0; index < cases.size(); ++index) {
    const size_t runs = (plan.arms.size() * plan.repeats) - finished[cases[index]->id];
    if (!plan.takes(index) || runs == 0) continue;
    const auto judges = std::ranges::count(cases[index]->judges, Judge::Kind::agent_judge, &Judge::kind);
    estimate.cases.push_back(cases[index]);
    estimate.agent_runs += runs;
    estimate.judge_runs += static_cast<size_t>(judges) * runs;
  }

  const Tally known = recent_trials(home, suite.engine);
  estimate.trials_known = known.total();
  const double share =
      static_cast<double>(estimate.agent_runs) / static_cast<double>(std::max<size_t>(known.total(), 1));
  if (known.spent.is_known)
    estimate.tokens =
        share * static_cast<double>(known.spent.usage.total() + known.judge_spent.usage.total());
  if (known.spent.cost) estimate.dollars = share * (*known.spent.cost + known.judge_spent.cost.value_or(0));
  return estimate;
}

}  // namespace hone::eval
