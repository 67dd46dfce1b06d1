#pragma once

#include "sandbox/sandbox.hpp"

// skilled's settings: the user's, in $SKILLED_CONFIG or skilled/config.yaml, and a project's .skilled.yaml.
namespace hone::eval {

inline constexpr const char* skilled_settings_variable = "SKILLED_CONFIG";

// Sets the variables of the user's `env` that are not set. A project's could send a key elsewhere, and is not
// read.
void export_skilled_variables();

// Adds the `runtime_kwargs` of that type of environment which the settings lack.
void add_skilled_kwargs(std::string_view type, sandbox::Settings& settings);

}  // namespace hone::eval
