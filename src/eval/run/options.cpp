#include "eval/run/options.hpp"

#include "eval/run/model_choice.hpp"
#include "eval/run/skilled_settings.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"

namespace hone::eval {
namespace {

void for_each_judge(Suite& suite, const std::function<void(Judge&)>& change) {
  for (std::vector<Case>* cases : {&suite.cases, &suite.holdouts}) {
    for (Case& subject : *cases) std::ranges::for_each(subject.judges, change);
  }
}

// A suite that is moved to hone's own engine pays for none of the models that it names.
void change_engine(Suite& suite, const std::string& name) {
  const std::string before = suite.engine.name;
  name_engine(suite.engine, name);
  if (suite.engine.name == before) return;
  suite.engine.version.clear();
  if (suite.engine.name != builtin_engine) return;
  suite.engine.model = {};
  suite.simulator.model = {};
  for_each_judge(suite, [](Judge& judge) { judge.model.clear(); });
}

void change_model(agent::EngineSettings& engine, const Overrides& overrides) {
  model::Choice& choice = engine.model;
  const std::string provider = choice.provider;
  if (!overrides.provider.empty()) {
    choice.provider = overrides.provider;
    const std::string prefix = overrides.provider + "/";
    if (!overrides.model.empty())
      choice.name = overrides.model.substr(overrides.model.starts_with(prefix) ? prefix.size() : 0);
  } else if (!overrides.model.empty()) {
    const model::Choice named = engine.name == builtin_engine ? model::parse_choice(overrides.model)
                                                              : choice_for(engine, overrides.model);
    choice.provider = named.provider;
    choice.name = named.name;
  }
  if (overrides.model.empty() && !choice.provider.empty()) {
    const std::string_view preferred = variable(model::provider_variable(choice.provider, "_MODEL").c_str());
    if (!preferred.empty()) choice.name = preferred;
  }
  // Only Qoder has a model of that name. For the rest it means their own choice.
  if (choice.name == "auto" && !engine.custom && engine.name != "qodercli") choice.name.clear();
  if (choice.provider != provider && !provider.empty()) choice.suggested_url.clear();
  choice.base_url = overrides.base_url;
  choice.key = overrides.api_key;
}

void change_environment(Environment& environment, const Overrides& overrides) {
  sandbox::Settings& settings = environment.sandbox;
  if (!overrides.runtime.empty()) settings.backend = backend_named(overrides.runtime);
  for (const auto& [name, value] : overrides.runtime_kwargs) settings.kwargs[name] = value;
  settings.is_base_url_users = overrides.runtime_kwargs.contains("base_url");
  add_skilled_kwargs(runtime_names[static_cast<size_t>(settings.backend)], settings);
  settings.is_confined = overrides.is_confined;
  settings.workspace = overrides.workspace;
  for (const Path& path : overrides.readable) settings.shares.push_back({.source = path});
  check_environment(environment);
}

}  // namespace

void apply_overrides(Suite& suite, const Overrides& overrides) {
  if (!overrides.engine.empty()) change_engine(suite, overrides.engine);
  change_model(suite.engine, overrides);
  if (!overrides.judge_model.empty())
    for_each_judge(suite, [&](Judge& judge) { judge.model = overrides.judge_model; });
  for (const auto& [name, value] : overrides.engine_kwargs) suite.engine.kwargs[name] = value;
  change_environment(suite.environment, overrides);
  if (overrides.parallelism > 0) suite.parallelism = overrides.parallelism;
  suite.has_baseline = suite.has_baseline || overrides.adds_baseline;
  if (overrides.workspace.empty()) return;
  if (!is_folder(overrides.workspace)) throw Error(ErrorCode::usage, "--workspace takes a folder");
  if (suite.environment.sandbox.backend != sandbox::Backend::machine || suite.parallelism > 1 ||
      suite.has_baseline) {
    throw Error(ErrorCode::usage, "trials that share --workspace would disturb each other",
                "it needs the environment none, --parallelism 1 and no baseline");
  }
}

}  // namespace hone::eval
