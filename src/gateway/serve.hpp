#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hone::gateway {

struct ServeOptions {
  std::vector<std::string> operands;
  bool is_compact = false;
  std::function<void(std::string_view lines)> write_log;
};

struct Listening {
  std::string url;
  std::string summary;                   // Of what is served.
  std::optional<std::string> new_token;  // The owner's, if it was made just now.
  bool is_on_loopback = true;
};

struct HttpOptions {
  std::string address;
  uint16_t port = 0;
  std::vector<std::string> allowed_hosts;
  std::string owner_token;  // If empty, the stored one counts.
  std::function<void(const Listening&)> listening;
};

// On a signal, both finish the calls in flight and then throw Interrupted.
void serve_http(const ServeOptions& options, const HttpOptions& http);
// MCP on stdin and stdout, with every skill, until either closes.
void serve_stdio(const ServeOptions& options);

}  // namespace hone::gateway
