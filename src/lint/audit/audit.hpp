#pragma once

#include <span>
#include <vector>

#include "lint/report.hpp"
#include "skill/skill_files.hpp"
#include "support/tree.hpp"

namespace hone::lint {

// Reads every file of each skill and runs none. No setting or comment in what is audited has any effect on
// it.
Report audit_skills(std::span<const SkillLocation> skills);

// The same for a skill that is not on disk yet. Findings are placed below `folder`.
std::vector<Diagnostic> audit_tree(std::string_view folder, const Tree& tree);

// The credentials that stop a build, less those that the author marked `hone-ignore secret`.
std::vector<Diagnostic> secrets_to_refuse(const std::string& path, std::string_view content);

}  // namespace hone::lint
