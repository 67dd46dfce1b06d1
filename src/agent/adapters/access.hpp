#pragma once

#include "agent/engine_settings.hpp"

namespace hone::agent {

// Where an outside agent finds its model, and what it may show there.
struct Access {
  model::Endpoint endpoint;
  // The suite, and not the user, decides where requests go. They then carry nothing of the user's.
  bool is_steered = false;
  // The agent may use the login and keys that the user gave it: the provider is its own, and hone has no key.
  bool uses_own_login = false;

  // The address with /v1, as OpenAI's clients take it, and without.
  std::string versioned_url() const;
  std::string bare_url() const;
  // Agents will not start with no key, even for a server that asks for none.
  std::string key_or_placeholder() const { return endpoint.key.empty() ? "none" : endpoint.key; }
};

// `own_provider` is the one that the agent's login is for, and the default.
Access resolve_access(const EngineSettings& settings, std::string_view own_provider);

// For a provider that the agent knows and hone does not.
Access access_through_agent(const EngineSettings& settings);

}  // namespace hone::agent
