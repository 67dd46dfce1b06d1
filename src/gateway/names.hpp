#pragma once

#include <array>
#include <string>
#include <string_view>

// What an action is called in GraphQL and in MCP.
namespace hone::gateway {

inline constexpr std::string_view activate_tool = "activate_skill";
inline constexpr std::string_view read_file_tool = "read_skill_file";

// Names that the gateway itself uses.
inline constexpr std::array<std::string_view, 3> own_fields = {"ping", "skill", "skills"};
inline constexpr std::array<std::string_view, 2> own_tools = {activate_tool, read_file_tool};

// github-actions and list_runs give githubActionsListRuns.
std::string field_name(std::string_view skill, std::string_view action);
// They give github-actions_list_runs. It is never longer than model APIs allow.
std::string tool_name(std::string_view skill, std::string_view action);

// `name` with a suffix that depends on the skill and the action alone, so that it lasts as others come and
// go.
std::string distinct_name(std::string_view name, std::string_view skill, std::string_view action);

}  // namespace hone::gateway
