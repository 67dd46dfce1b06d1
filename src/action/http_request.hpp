#pragma once

#include <string>
#include <string_view>

#include "action/host_pattern.hpp"

namespace hone::action {

// As a worker sent it, so none of it is trusted.
struct RequestParts {
  std::string_view method;
  std::string_view origin;
  std::string_view target;
  std::string_view headers;  // Lines of "name: value", with names in lower case.
  std::string_view body;
};

struct OutboundRequest {
  Origin origin;
  std::string bytes;  // HTTP/1.1.
  bool is_head = false;
  bool only_reads = false;  // By its method, so that it may be sent again.
};

// hone alone sets the headers that say where a request goes and where it ends. Throws an Error for a part
// that could break out of its place.
OutboundRequest compose_request(const RequestParts& parts);

}  // namespace hone::action
