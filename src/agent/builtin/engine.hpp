#pragma once

#include "action/load.hpp"
#include "agent/engine_settings.hpp"

namespace hone::agent {

struct BuiltinOptions {
  model::Endpoint endpoint;
  uint64_t most_tokens = 0;  // In and out, over a conversation. Zero for no limit.
  bool has_network = true;
  bool are_skills_chosen = false;  // The user asked for these skills, rather than merely having them.
  bool activates_all = false;      // They are active from the start.
  std::vector<action::SkillPointer> action_skills;
  bool has_tools = true;  // Without, the model only reads its skills and answers.
};

// hone's own agent. The model is called from outside the sandbox, so no command can see its key.
std::unique_ptr<Engine> open_builtin_engine(const BuiltinOptions& options);
std::unique_ptr<Engine> open_builtin_engine(const EngineSettings& settings);

// A conversation with the model alone: no instructions, tools or sandbox.
std::unique_ptr<Conversation> begin_plain_conversation(const BuiltinOptions& options);

}  // namespace hone::agent
