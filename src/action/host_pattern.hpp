#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "action/credentials.hpp"

namespace hone::action {

// Where a connection goes.
struct Endpoint {
  std::string host;  // In lower case. An IPv6 address has its brackets.
  uint16_t port = 0;

  bool has_web_port() const { return port == 80 || port == 443; }
  // With its port, unless that is 0.
  std::string text() const;
  auto operator<=>(const Endpoint&) const = default;
};

struct Origin {
  bool is_secure = false;
  Endpoint endpoint;

  auto operator<=>(const Origin&) const = default;
};

// "HOST" or "HOST:PORT", and nothing else.
std::optional<Endpoint> parse_endpoint(std::string_view text);
// The origin of an http or https address, whatever user, path or query that has.
std::optional<Origin> origin_of(std::string_view address);

// "example.com", "*.example.com" (a name below it, at any depth) or "*", each with a port or for any port.
class HostPattern {
 public:
  explicit HostPattern(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}
  static std::optional<HostPattern> parse(std::string_view text);
  // One that may have `{key}` parts. Nothing if one of those is not set, or is no part of a name.
  static std::optional<HostPattern> parse(std::string_view text, const Credentials& credentials);

  bool matches(const Endpoint& endpoint) const;
  // Whether it matches all that `other` does.
  bool covers(const HostPattern& other) const { return matches(other.endpoint_); }
  bool has_port() const { return endpoint_.port != 0; }
  bool is_any_host() const { return endpoint_.host == "*"; }
  std::string text() const { return endpoint_.text(); }
  bool operator==(const HostPattern&) const = default;

 private:
  Endpoint endpoint_;
};

}  // namespace hone::action
