#pragma once

#include "agent/engine_settings.hpp"

namespace hone::agent {

// Throws an Error for what is wrong whatever the case and the user's variables.
void check_custom(const CustomSettings& custom);

}  // namespace hone::agent
