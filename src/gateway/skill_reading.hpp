#pragma once

#include <string>
#include <string_view>

#include "gateway/catalogue.hpp"
#include "mcp/tool.hpp"

// What an agent may read of a skill. Both functions use the disk, and throw an Error that is fit for an
// agent.
namespace hone::gateway {

// Its instructions, and then which tools or files they speak of.
std::string activation_text(const ServedSkill& skill);

// An image, or a part of a text that begins at a byte offset. Only the files that a build would ship can be
// read, and none of a skill that is code.
mcp::ToolResult read_skill_file(const ServedSkill& skill, std::string_view path, size_t offset);

}  // namespace hone::gateway
