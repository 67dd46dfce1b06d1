#pragma once

#include "agent/custom/check.hpp"
#include "agent/engine_settings.hpp"

namespace hone::agent {

// Of the engines that need no `custom` settings.
std::span<const std::string_view> engine_names();

// "claude-code" gives "claude_code". A name that is no alias stays as it is.
std::string canonical_engine_name(std::string_view name);

// Calls no model and starts no agent. Throws an Error for settings that cannot work.
std::unique_ptr<Engine> open_engine(const EngineSettings& settings);

}  // namespace hone::agent
