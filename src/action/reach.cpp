#include "action/reach.hpp"

#include <algorithm>

namespace hone::action {

Permission Reach::permission_for(const Endpoint& endpoint) const {
  const auto matches = [&](const HostPattern& pattern) { return pattern.matches(endpoint); };
  const auto opens_private = [&](const HostPattern& pattern) {
    return matches(pattern) && !pattern.is_any_host() && (pattern.has_port() || endpoint.has_web_port());
  };
  if (std::ranges::any_of(trusted_hosts, opens_private)) return Permission::private_too;
  const bool is_listed =
      std::ranges::any_of(trusted_hosts, matches) || std::ranges::any_of(public_hosts, matches);
  return is_listed ? Permission::public_only : Permission::none;
}

}  // namespace hone::action
