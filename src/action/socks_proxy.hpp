#pragma once

#include <map>

#include "action/dialer.hpp"

namespace hone::action {

// The one way out for a browser session: a SOCKS5 proxy on loopback. The browser hands it names, so pages,
// redirects, frames, scripts and WebSockets all pass the same Dialer as ctx.fetch.
class SocksProxy {
 public:
  // Throws an Error if it cannot listen.
  SocksProxy(io::Loop& loop, std::string skill, Reach reach);
  SocksProxy(const SocksProxy&) = delete;
  SocksProxy& operator=(const SocksProxy&) = delete;
  ~SocksProxy();

  uint16_t port() const { return port_; }
  const Reach& reach() const { return dialer_.reach(); }
  // Why the last connection since this was asked could not be made. The browser says only that the proxy
  // failed.
  std::optional<RequestError> take_error() { return std::exchange(last_error_, std::nullopt); }

 private:
  class Tunnel;

  Dialer dialer_;
  io::Socket listener_;
  uint16_t port_ = 0;
  std::map<uint64_t, std::unique_ptr<Tunnel>> tunnels_;
  uint64_t last_tunnel_ = 0;
  std::optional<RequestError> last_error_;
};

}  // namespace hone::action
