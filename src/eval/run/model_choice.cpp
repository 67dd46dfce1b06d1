#include "eval/run/model_choice.hpp"

#include "model/default_model.hpp"
#include "support/dotenv.hpp"
#include "support/environment.hpp"
#include "support/settings_file.hpp"

namespace hone::eval {
namespace {

std::string provider_of(const agent::EngineSettings& engine) {
  if (!engine.model.provider.empty()) return engine.model.provider;
  if (engine.name == "claude_code") return "anthropic";
  return is_one_of(engine.name, {"codex", "qwen_code"}) ? "openai" : "";
}

sandbox::Variables dotenv_in(const Path& folder) {
  return is_file(folder / ".env") ? parse_dotenv(read_edited_file(folder / ".env")) : sandbox::Variables();
}

// A .env may have come with the repository. Its key may go to its own address; the user's key may not.
void apply_dotenv(model::Choice& choice, const std::string& provider, const Path& root) {
  if (provider.empty()) return;
  const std::string key_name = model::provider_variable(provider, "_API_KEY");
  const std::string url_name = model::provider_variable(provider, "_BASE_URL");
  for (const Path& folder : {current_folder(), root}) {
    sandbox::Variables values = dotenv_in(folder);
    const bool takes_key =
        choice.key.empty() && variable(key_name.c_str()).empty() && !values[key_name].empty();
    const bool takes_url =
        choice.base_url.empty() && variable(url_name.c_str()).empty() && !values[url_name].empty();
    if (takes_key) choice.key = values[key_name];
    if (takes_url) (takes_key ? choice.base_url : choice.suggested_url) = values[url_name];
    if (takes_key || takes_url) return;
  }
}

void settle_model(agent::EngineSettings& engine) {
  apply_dotenv(engine.model, provider_of(engine), engine.root);
  if (engine.name != builtin_engine) return;
  const model::Endpoint endpoint = model::resolve_or_default(engine.model);
  engine.model.provider = endpoint.provider;
  engine.model.name = endpoint.name;
}

// A model's own name may have a slash too, as in meta-llama/llama-4.
bool is_provider(const agent::EngineSettings& engine, std::string_view word) {
  return engine.custom || engine.name == "opencode" || word == engine.model.provider ||
         model::parse_choice(path_in(word, "name")).name == "name" ||
         !variable(model::provider_variable(word, "_API_KEY").c_str()).empty();
}

}  // namespace

model::Choice choice_for(const agent::EngineSettings& engine, std::string_view name) {
  model::Choice named{.provider = engine.model.provider, .name = std::string(name)};
  const size_t slash = name.find('/');
  if (slash != std::string_view::npos && is_provider(engine, name.substr(0, slash)))
    named = {std::string(name.substr(0, slash)), std::string(name.substr(slash + 1))};
  if (!named.provider.empty() && named.provider != provider_of(engine)) return named;
  model::Choice choice = engine.model;
  choice.provider = named.provider;
  choice.name = named.name;
  return choice;
}

agent::EngineSettings agent_settings(const Suite& suite, const Overrides& overrides) {
  agent::EngineSettings engine = suite.engine;
  engine.backend = suite.environment.sandbox.backend;
  engine.is_confined = overrides.is_confined;
  engine.root = suite.root;
  engine.variables = suite.environment.sandbox.variables;
  engine.granted = overrides.granted;
  engine.granted.merge(dotenv_in(suite.root));
  for (const char* name : ambient_variables) {
    if (!variable(name).empty()) engine.granted.emplace(name, variable(name));
  }
  settle_model(engine);
  return engine;
}

agent::EngineSettings judge_settings(const agent::EngineSettings& agent, const Judge& judge,
                                     const Overrides& overrides) {
  agent::EngineSettings engine = agent;
  // A judge may have to read its evidence from files.
  if (engine.name == builtin_engine) engine.kwargs.erase("tools");
  if (judge.model.empty()) return engine;
  engine.model = choice_for(agent, judge.model);
  const bool is_foreign = engine.model.provider != provider_of(agent) &&
                          is_one_of(engine.model.provider, {"ollama", "openai", "anthropic"});
  const bool is_chosen_over_custom = agent.custom && !overrides.judge_model.empty();
  if (is_chosen_over_custom || (is_foreign && !agent.custom && agent.name != "opencode")) {
    engine = {.name = std::string(builtin_engine),
              .model = is_foreign ? engine.model : model::parse_choice(judge.model),
              .root = agent.root};
  }
  settle_model(engine);
  return engine;
}

SimulatorSettings simulator_settings(const Suite& suite, const agent::EngineSettings& agent) {
  SimulatorSettings settings = suite.simulator;
  model::Choice& choice = settings.model;
  if (choice.name.empty() && agent.name == builtin_engine) {
    choice = agent.model;
    return settings;
  }
  if (choice.provider.empty()) choice.provider = settings.protocol;
  if (choice.provider.empty() && !choice.name.empty()) choice = model::parse_choice(choice.name);
  if (!choice.provider.empty() && choice.provider == provider_of(agent))
    choice = {choice.provider, choice.name, agent.model.base_url, agent.model.key};
  apply_dotenv(choice, choice.provider, suite.root);
  return settings;
}

bool is_free(const agent::EngineSettings& engine) {
  return engine.name == builtin_engine && engine.model.provider == "ollama" &&
         !engine.model.name.ends_with("cloud");
}

}  // namespace hone::eval
