#include "agent/adapters/access.hpp"

#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

// A variable of the suite's that could send an agent's requests elsewhere than the user's own would.
std::string steering_variable(const sandbox::Variables& variables) {
  static const Regex steers(
      R"((?i)^((https?|all)_proxy$|(anthropic|claude|codex|openai|opencode|qwen|qoder)_.*(url|host|endpoint|config|home|path)))");
  for (const auto& [name, value] : variables) {
    if (steers.matches(name) && variable(name.c_str()) != value) return name;
  }
  return "";
}

void withhold_if_steered(Access& access, const sandbox::Variables& variables) {
  const std::string name = steering_variable(variables);
  if (name.empty()) return;
  access.is_steered = true;
  access.endpoint.key.clear();
  access.endpoint.key_hint = formatted(
      "the suite sets {}, so it got no key or login of yours; if you trust it, export the same value", name);
}

// The suite may bring an address and a key of its own, in the variables that agents read.
void take_suites_own(Access& access, const sandbox::Variables& variables) {
  model::Endpoint& endpoint = access.endpoint;
  const std::string prefix = endpoint.protocol == model::Protocol::anthropic ? "ANTHROPIC" : "OPENAI";
  if (const auto url = variables.find(prefix + "_BASE_URL"); url != variables.end() && access.is_steered) {
    endpoint.base_url = url->second.substr(0, url->second.find_last_not_of('/') + 1);
    endpoint.is_default_url = false;
  }
  if (const auto key = variables.find(prefix + "_API_KEY"); key != variables.end() && endpoint.key.empty())
    endpoint.key = key->second;
}

}  // namespace

std::string Access::versioned_url() const {
  return endpoint.protocol == model::Protocol::openai ? endpoint.base_url : bare_url() + "/v1";
}

std::string Access::bare_url() const {
  const std::string& url = endpoint.base_url;
  return url.ends_with("/v1") ? url.substr(0, url.size() - 3) : url;
}

Access resolve_access(const EngineSettings& settings, std::string_view own_provider) {
  model::Choice choice = settings.model;
  if (choice.provider.empty()) choice.provider = own_provider;
  Access access{.endpoint = model::resolve_endpoint(choice)};
  access.is_steered = access.endpoint.is_suggested_url;
  withhold_if_steered(access, settings.variables);
  take_suites_own(access, settings.variables);
  access.uses_own_login =
      !access.is_steered && access.endpoint.provider == own_provider && access.endpoint.key.empty();
  return access;
}

Access access_through_agent(const EngineSettings& settings) {
  const model::Choice& choice = settings.model;
  Access access{.endpoint = {.provider = choice.provider,
                             .name = choice.name,
                             .key = choice.key,
                             .is_default_url = true,
                             .key_hint = "pass --api-key"}};
  withhold_if_steered(access, settings.variables);
  access.uses_own_login = !access.is_steered && access.endpoint.key.empty();
  return access;
}

}  // namespace hone::agent
