#pragma once

#include <string>
#include <string_view>

namespace hone {

// An http or https address, with the parts that may hold a secret kept apart from those that may be shown.
struct Url {
  std::string origin;  // As in https://example.com:8443.
  std::string host;
  std::string path;  // Still percent-encoded.
  std::string query;
  std::string user;
  std::string password;

  std::string shown() const { return origin + path; }
  bool is_loopback() const { return host == "localhost" || host == "127.0.0.1" || host == "[::1]"; }
  // The decoded value of a parameter of the query, or nothing.
  std::string parameter(std::string_view name) const;
};

bool is_http(std::string_view address);

// These two throw an Error that does not repeat the address.
Url parse_url(const std::string& address);
// As a link on the page at `base` is followed. Credentials carry over within the origin only.
Url resolve_url(const Url& base, const std::string& reference);

// Any text, less the user, password and query of each http address in it.
std::string without_credentials(std::string_view text);

}  // namespace hone
