#pragma once

#include "agent/builtin/tool.hpp"
#include "agent/engine.hpp"

namespace hone::agent {

// Starts or reaches the server and adds its tools, which keep it running. Returns what it would like the
// model to be told.
std::string add_mcp_tools(const McpServer& server, sandbox::Sandbox& sandbox, Deadline deadline,
                          std::vector<Tool>& tools);

}  // namespace hone::agent
