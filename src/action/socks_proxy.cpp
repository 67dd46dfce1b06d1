#include "action/socks_proxy.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <cerrno>

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

using namespace std::string_view_literals;

constexpr size_t most_tunnels = 512;
constexpr size_t most_unsent = size_t{256} << 10U;

// RFC 1928, as far as Chromium uses it: no authentication, and CONNECT with a name, even for an address.
constexpr std::string_view greeting = "\5\1\0"sv;
constexpr std::string_view greeting_reply = "\5\0"sv;
constexpr std::string_view connect_by_name = "\5\1\0\3"sv;
constexpr std::string_view connected_reply = "\5\0\0\1\0\0\0\0\0\0"sv;

}  // namespace

class SocksProxy::Tunnel {
 public:
  Tunnel(SocksProxy& proxy, uint64_t id, io::Socket browser)
      : proxy_(proxy), id_(id), browser_(std::move(browser)) {
    browser_.read(
        {.data =
             [this](std::string_view bytes) { server_ ? pass(bytes, browser_, server_) : negotiate(bytes); },
         .closed = [this] { end(); },
         .drained = [this] { on_browser_drained(); }});
  }

 private:
  void negotiate(std::string_view bytes) {
    if (attempt_) return end();
    const bool was_greeted = received_.size() >= greeting.size();
    received_ += bytes;
    if (received_.size() < greeting.size()) return;
    if (!received_.starts_with(greeting)) return end();
    if (!was_greeted) browser_.outbox() += greeting_reply;

    const std::string_view request = std::string_view(received_).substr(greeting.size());
    if (request.size() <= connect_by_name.size()) return;
    if (!request.starts_with(connect_by_name)) return end();
    const auto byte = [&](size_t offset) { return size_t{static_cast<unsigned char>(request[offset])}; };
    const size_t name_begin = connect_by_name.size() + 1;
    const size_t name_end = name_begin + byte(connect_by_name.size());
    if (request.size() < name_end + 2) return;
    dial(request.substr(name_begin, name_end - name_begin), (256 * byte(name_end)) + byte(name_end + 1));
  }

  void dial(std::string_view name, size_t port) {
    const std::optional<Endpoint> endpoint = parse_endpoint(
        contains(name, ":") ? formatted("[{}]:{}", name, port) : formatted("{}:{}", name, port));
    if (!endpoint) return end();
    attempt_ = proxy_.dialer_.dial(*endpoint, [this](Dialer::Outcome outcome) {
      if (auto* error = std::get_if<RequestError>(&outcome)) {
        proxy_.last_error_ = std::move(*error);
        return end();
      }
      open(std::get<io::Socket>(std::move(outcome)));
    });
  }

  void open(io::Socket server) {
    server_ = std::move(server);
    browser_.outbox() += connected_reply;
    server_.read({.data = [this](std::string_view bytes) { pass(bytes, server_, browser_); },
                  .closed = [this] { on_server_closed(); },
                  .drained = [this] { browser_.resume(); }});
  }

  static void pass(std::string_view bytes, io::Socket& from, io::Socket& to) {
    to.outbox() += bytes;
    if (to.unsent() > most_unsent) from.pause();
  }

  void on_server_closed() {
    has_server_closed_ = true;
    if (browser_.unsent() == 0) end();
  }

  void on_browser_drained() {
    if (has_server_closed_) return end();
    if (server_) server_.resume();
  }

  // Destroys this object.
  void end() { proxy_.tunnels_.extract(id_); }

  SocksProxy& proxy_;
  uint64_t id_;
  io::Socket browser_;
  io::Socket server_;
  std::shared_ptr<Dialer::Attempt> attempt_;
  std::string received_;
  bool has_server_closed_ = false;
};

SocksProxy::SocksProxy(io::Loop& loop, std::string skill, Reach reach)
    : dialer_(loop, std::move(skill), std::move(reach)) {
  const Descriptor descriptor(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {.s_addr = htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (!descriptor || bind(descriptor.get(), generic, size) != 0 || listen(descriptor.get(), SOMAXCONN) != 0 ||
      getsockname(descriptor.get(), generic, &size) != 0) {
    throw io_error("open", "a port for the browser", errno);
  }
  port_ = ntohs(address.sin_port);
  listener_ = io::Socket(loop, descriptor);
  listener_.accept([this, &loop](const Descriptor& browser) {
    if (tunnels_.size() >= most_tunnels) return;
    try {
      const uint64_t id = ++last_tunnel_;
      tunnels_.emplace(id, std::make_unique<Tunnel>(*this, id, io::Socket(loop, browser)));
    } catch (const Error& error) {
      last_error_ = {.message = error.what()};
    }
  });
}

SocksProxy::~SocksProxy() = default;

}  // namespace hone::action
