#pragma once

#include "install/package.hpp"

namespace hone::install {

// Puts the skill's files in the cache, apart from all that installs read, and returns their folder.
Path unpack_skill(std::string_view name, const Tree& tree);

// A prompt that hands the skill to an agent.
std::string prepare_prompt(std::string_view name, const Tree& tree);

// The program that takes a prompt as its argument. Throws if the agent has none, or it is not on PATH.
Path agent_program(std::string_view agent);

}  // namespace hone::install
