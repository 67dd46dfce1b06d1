#pragma once

#include <optional>
#include <span>
#include <string>

#include "gateway/http.hpp"

namespace hone::gateway {

// Keeps out other sites' pages, and those that have pointed their own name at this machine. The Host must be
// localhost, an IP address or among `allowed_hosts`; an Origin must be that very host and port, or among
// them.
std::optional<Response> refusal_of_foreign(const Request& request,
                                           std::span<const std::string> allowed_hosts);

// In lower case, without its port.
std::string host_name_of(std::string_view authority);

}  // namespace hone::gateway
