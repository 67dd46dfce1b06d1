#pragma once

#include "support/paths.hpp"

namespace hone::eval {

// The hidden command that calls serve_mock, inside a trial's sandbox.
inline constexpr std::string_view mock_command = "mock-mcp";

// Serves MCP on stdio: canned answers, if `place` is a JSON file of them, or the files of a folder.
void serve_mock(const Path& place);

}  // namespace hone::eval
