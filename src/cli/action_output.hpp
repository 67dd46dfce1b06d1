#pragma once

#include <span>

#include "action/credentials.hpp"
#include "cli/console.hpp"

// What `secret` and `allow` share.
namespace hone::cli {

// The name of the skill that an operand means. A name alone will do, so that what is kept for a skill can be
// changed from any folder, and after the skill has gone or broken.
std::string action_skill_name(const std::string& operand, Console& console);

void write_hosts(Stream& stream, std::string_view skill, std::span<const action::ReachableHost> hosts);
Json hosts_json(std::span<const action::ReachableHost> hosts);

}  // namespace hone::cli
