#pragma once

#include "action/load.hpp"
#include "agent/builtin/tool.hpp"

namespace hone::agent {

// Adds each action as the tool SKILL__ACTION, which runs as `hone call` runs it: in a confined worker, with
// the user's stored credentials. Returns the skill's document, for the model's instructions.
std::string add_action_tools(const action::SkillPointer& skill, std::vector<Tool>& tools);

}  // namespace hone::agent
