#pragma once

#include <span>
#include <vector>

#include "skill/location.hpp"
#include "support/diagnostic.hpp"

namespace hone {

inline constexpr std::string_view sdk_types_name = "hone-env.d.ts";

// Runs the workspace's own TypeScript compiler, once for each tsconfig.json, and gives each skill its errors:
// those in its folder and those in code that belongs to no skill.
std::vector<std::vector<Diagnostic>> typecheck(std::span<const SkillLocation> skills);

// Brings a workspace's copy of the SDK's types up to date, if it has one.
void refresh_sdk_types(const Path& root);

}  // namespace hone
