#pragma once

#include "action/manifest.hpp"
#include "skill/skill.hpp"

namespace hone {

// An action skill as an ordinary one: its `doc`, under frontmatter and a note on how to run each command with
// scripts/main.mjs. `source` is the author's own SKILL.md, whose frontmatter is kept if it has any.
Skill as_agent_skill(const Skill& source, const action::Manifest& manifest);

}  // namespace hone
