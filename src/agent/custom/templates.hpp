#pragma once

#include "agent/engine_settings.hpp"

// The ${name}, ${name:-fallback} and ${name?message} of a custom engine's settings.
namespace hone::agent {

// Whether a variable or kwarg is named as a key or password is.
bool names_secret(std::string_view name);

// Throws if a template that ends up in a list of arguments, a path or an address asks for a secret.
void refuse_secrets_in(std::string_view text, const sandbox::Variables& kwargs);

// Whether any of the settings asks for ${name}.
bool asks_for(const CustomSettings& custom, std::string_view name);

struct Templates {
  sandbox::Variables values;  // The engine's own names, which may be empty.
  const sandbox::Variables& granted;

  // What is put in is not expanded again, so a prompt stays text. Throws for a variable that is not granted.
  std::string expand(std::string_view text) const;
};

}  // namespace hone::agent
