#pragma once

#include <span>
#include <string>
#include <vector>

#include "skill/discovery.hpp"

namespace hone {

// The skills that a command's operands mean, each once. An operand is the name of a skill in the workspace, a
// path to a skill or a folder of skills, or the name of an installed skill. No operands mean the workspace,
// else the skill that `start` lies in, else all below `start`. Throws if an operand, or the whole, matches
// nothing.
std::vector<SkillLocation> select_skills(std::span<const std::string> operands, const Path& start,
                                         Search kind);

// The folders that select_skills searches for these operands.
std::vector<Path> searched_places(std::span<const std::string> operands, const Path& start,
                                  Search kind = Search::outermost);

}  // namespace hone
