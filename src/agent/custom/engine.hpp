#pragma once

#include "agent/engine_settings.hpp"

namespace hone::agent {

// An agent that a suite describes: a command, or an address to post to.
std::unique_ptr<Engine> open_custom_engine(const EngineSettings& settings);

}  // namespace hone::agent
