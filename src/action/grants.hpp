#pragma once

#include <string>
#include <vector>

#include "action/host_pattern.hpp"
#include "support/paths.hpp"

// The hosts that the user has added to skills with `hone allow`. Each function throws an Error if it cannot
// use the file.
namespace hone::action {

const Path& grants_file();

std::vector<HostPattern> granted_hosts(const std::string& skill);

// Takes a pattern or an address. Throws a usage error for anything else.
HostPattern parse_grant(std::string_view text);

// Both are false if there was nothing to change.
bool grant_host(const std::string& skill, const HostPattern& host);
bool revoke_host(const std::string& skill, const HostPattern& host);

}  // namespace hone::action
