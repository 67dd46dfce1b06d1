#include "action/ip_address.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string>

namespace hone::action {
namespace {

struct Block {
  std::array<uint8_t, 12> start;
  unsigned bits;

  bool holds(std::span<const uint8_t> address) const {
    const size_t whole = bits / 8;
    const unsigned spare = 8 - (bits % 8);
    return std::equal(start.begin(), start.begin() + whole, address.begin()) &&
           (spare == 8 || start[whole] >> spare == address[whole] >> spare);
  }
};

// From IANA's registries of special-purpose addresses. Those kept for documentation lead nowhere, and are not
// listed.
constexpr Block inner_version_4[] = {
    {{0}, 8},                  // This host.
    {{10}, 8},                 // Private.
    {{100, 64}, 10},           // Shared by carriers, and by some clouds' metadata services.
    {{127}, 8},                // Loopback.
    {{168, 63, 129, 16}, 32},  // Azure's platform services.
    {{169, 254}, 16},          // Link-local, with most clouds' metadata services.
    {{172, 16}, 12},           // Private.
    {{192, 0, 0}, 24},         // Protocol assignments.
    {{192, 168}, 16},          // Private.
    {{198, 18}, 15},           // Benchmarking.
    {{224}, 3},                // Multicast, reserved and broadcast.
};
constexpr Block mapped_version_4 = {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF}, 96};
constexpr Block nat64 = {{0, 0x64, 0xFF, 0x9B}, 96};
constexpr Block six_to_four = {{0x20, 0x02}, 16};
constexpr Block global_unicast = {{0x20}, 3};
constexpr Block protocol_assignments = {{0x20, 0x01}, 23};  // Teredo is among them.

bool is_public_version_4(std::span<const uint8_t> address) {
  return std::ranges::none_of(inner_version_4, [&](const Block& block) { return block.holds(address); });
}

}  // namespace

std::optional<IpAddress> IpAddress::parse(std::string_view host) {
  if (in_addr four{}; inet_pton(AF_INET, std::string(host).c_str(), &four) == 1) return IpAddress(four);
  if (!host.starts_with('[') || !host.ends_with(']') || host.find('\0') != std::string_view::npos)
    return std::nullopt;
  in6_addr six{};
  if (inet_pton(AF_INET6, std::string(host.substr(1, host.size() - 2)).c_str(), &six) != 1)
    return std::nullopt;
  return IpAddress(six);
}

IpAddress::IpAddress(const in_addr& address) {
  std::ranges::copy(mapped_version_4.start, bytes_.begin());
  std::memcpy(&bytes_[12], &address, sizeof address);
}

IpAddress::IpAddress(const in6_addr& address) {
  std::memcpy(bytes_.data(), &address, sizeof address);
}

bool IpAddress::is_version_4() const {
  return mapped_version_4.holds(bytes_);
}

bool IpAddress::is_public() const {
  if (is_version_4() || nat64.holds(bytes_)) return is_public_version_4(std::span(bytes_).subspan(12));
  if (six_to_four.holds(bytes_)) return is_public_version_4(std::span(bytes_).subspan(2));
  return global_unicast.holds(bytes_) && !protocol_assignments.holds(bytes_);
}

socklen_t IpAddress::to_socket_address(uint16_t port, sockaddr_storage& storage) const {
  const auto store = [&](const auto& address) {
    std::memcpy(&storage, &address, sizeof address);
    return static_cast<socklen_t>(sizeof address);
  };
  if (is_version_4()) {
    sockaddr_in four{.sin_family = AF_INET, .sin_port = htons(port)};
    std::memcpy(&four.sin_addr, &bytes_[12], sizeof four.sin_addr);
    return store(four);
  }
  sockaddr_in6 six{.sin6_family = AF_INET6, .sin6_port = htons(port)};
  std::memcpy(&six.sin6_addr, bytes_.data(), sizeof six.sin6_addr);
  return store(six);
}

}  // namespace hone::action
