#pragma once

#include "mcp/tool.hpp"
#include "support/json.hpp"

// The tools as data/improve-tools.json describes them.
namespace hone::improve {

mcp::Tool described_tool(std::string_view name);
std::string server_instructions();

// Throws an Error that names the first argument that is missing, unknown or of the wrong kind. One that is
// null counts as absent, since some models fill in every argument.
nlohmann::json checked_arguments(std::string_view tool, const Json& given);

}  // namespace hone::improve
