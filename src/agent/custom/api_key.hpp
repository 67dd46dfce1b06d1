#pragma once

#include "agent/custom/templates.hpp"

namespace hone::agent {

// The value of ${api_key}. A custom engine is the suite's own code, so it gets only a key that the user has
// handed to this run, and over HTTP only at an address that the user has named. Otherwise this throws.
std::string custom_api_key(const EngineSettings& settings, const Templates& templates);

}  // namespace hone::agent
