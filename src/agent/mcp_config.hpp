#pragma once

#include "agent/engine.hpp"

namespace hone::agent {

// Reads {"mcpServers": {...}}, as Claude Code and others write it. The file may have come with a repository,
// so its ${NAME} reads only the variables that the user has granted.
std::vector<McpServer> read_mcp_config(const Path& file, const sandbox::Variables& granted);

}  // namespace hone::agent
