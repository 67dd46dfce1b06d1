#pragma once

#include "agent/builtin/catalogue.hpp"

namespace hone::agent {

// Tools to read, write and run. All three are commands in the sandbox, so one set of rules binds them.
// Both arguments must outlive the tools.
std::vector<Tool> workspace_tools(sandbox::Sandbox& sandbox, Catalogue& catalogue);

}  // namespace hone::agent
