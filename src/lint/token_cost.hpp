#pragma once

#include <string_view>

#include "lint/report.hpp"
#include "skill/skill.hpp"

namespace hone::lint {

// An estimate of what the o200k_base tokenizer would count. docs/lint.md gives its measured error.
size_t estimate_tokens(std::string_view text);

// References are the other Markdown files of the skill, and any text under references/.
TokenCost measure_cost(const Skill& skill);

}  // namespace hone::lint
