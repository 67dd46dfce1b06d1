#pragma once

#include <string>
#include <string_view>
#include <vector>

// What esbuild needs to be told for action skills.
namespace hone {

// The names by which skills import the SDK of actions.
inline constexpr std::string_view action_sdk_names[] = {"hone/sdk", "@harro/skill-sdk", "@officeos/skill-sdk",
                                                        "@eaos/skill-sdk"};

// For a worker. The SDK, Zod and Node's modules stay imports: it has the first two, and explains the last.
std::vector<std::string> sandbox_flags();

}  // namespace hone
