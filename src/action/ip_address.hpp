#pragma once

#include <netinet/in.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace hone::action {

class IpAddress {
 public:
  // "10.0.0.1" or "[::1]".
  static std::optional<IpAddress> parse(std::string_view host);
  explicit IpAddress(const in_addr& address);
  explicit IpAddress(const in6_addr& address);

  // False for loopback, private, link-local, shared, multicast and reserved addresses, and for an IPv6
  // address that leads to an IPv4 one of those kinds.
  bool is_public() const;

  // Returns how much of `storage` it has filled.
  socklen_t to_socket_address(uint16_t port, sockaddr_storage& storage) const;

 private:
  bool is_version_4() const;

  std::array<uint8_t, 16> bytes_{};  // An IPv4 address is held as ::ffff:a.b.c.d.
};

}  // namespace hone::action
