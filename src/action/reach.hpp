#pragma once

#include <cstdint>
#include <vector>

#include "action/host_pattern.hpp"

namespace hone::action {

enum class Permission : uint8_t { none, public_only, private_too };

// Where a skill may connect.
struct Reach {
  std::vector<HostPattern> public_hosts;
  // The user's own. One opens a private address on its port alone, or, if it has none, on 80 and 443.
  std::vector<HostPattern> trusted_hosts;

  Permission permission_for(const Endpoint& endpoint) const;
  bool operator==(const Reach&) const = default;
};

}  // namespace hone::action
