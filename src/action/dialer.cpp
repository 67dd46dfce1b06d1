#include "action/dialer.hpp"

#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

#include "support/error.hpp"
#include "support/format.hpp"

namespace hone::action {
namespace {

// An address that stays silent is given up sooner if there is another to try, as with broken IPv6.
constexpr std::chrono::seconds time_before_next(2);
constexpr std::chrono::seconds time_for_last(15);

}  // namespace

class Dialer::Attempt : public std::enable_shared_from_this<Attempt> {
 public:
  Attempt(Dialer& dialer, Endpoint endpoint, Handler done)
      : dialer_(dialer),
        endpoint_(std::move(endpoint)),
        permission_(dialer.reach_.permission_for(endpoint_)),
        done_(std::move(done)),
        timer_(dialer.loop_) {}

  void start() {
    if (permission_ == Permission::none) return refuse("is not among its hosts", !endpoint_.has_web_port());
    try {
      dialer_.resolver_.resolve(endpoint_.host, [weak = weak_from_this()](const Resolver::Addresses& found) {
        if (const auto self = weak.lock()) self->choose(found);
      });
    } catch (const std::exception& error) {
      fail(error.what());
    }
  }

 private:
  void choose(const Resolver::Addresses& found) {
    if (found.empty()) return fail("the name is not known");
    for (const IpAddress& address : found) {
      if (permission_ == Permission::private_too || address.is_public()) addresses_.push_back(address);
    }
    if (addresses_.empty()) return refuse("is a private or loopback address", true);
    try_next(0);
  }

  void try_next(int last_error) {
    if (tried_ == addresses_.size()) return fail(std::strerror(last_error));
    sockaddr_storage address{};
    const socklen_t size = addresses_[tried_++].to_socket_address(endpoint_.port, address);
    const Descriptor descriptor(socket(address.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (!descriptor) return try_next(errno);
    const int yes = 1;
    setsockopt(descriptor.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    if (connect(descriptor.get(), reinterpret_cast<sockaddr*>(&address), size) != 0 && errno != EINPROGRESS)
      return try_next(errno);
    try {
      socket_ = io::Socket(dialer_.loop_, descriptor);
    } catch (const Error& error) {
      return fail(error.what());
    }
    socket_.await_connection([this](int error) { error == 0 ? succeed() : try_next(error); });
    timer_.start(tried_ == addresses_.size() ? time_for_last : time_before_next,
                 [this] { try_next(ETIMEDOUT); });
  }

  void succeed() {
    timer_.cancel();
    std::exchange(done_, nullptr)(std::move(socket_));
  }

  void refuse(std::string_view reason, bool needs_port) {
    const std::string host = needs_port ? endpoint_.text() : endpoint_.host;
    report({.code = host_not_allowed,
            .message = formatted("{0} may not reach {1}, which {2}. To allow it, run `hone allow {0} {1}`",
                                 dialer_.skill_, host, reason)});
  }

  void fail(std::string_view cause) {
    report({.message = formatted("cannot connect to {}: {}", endpoint_.text(), cause)});
  }

  void report(RequestError error) {
    socket_ = {};
    timer_.start({}, [this, error = std::move(error)] { std::exchange(done_, nullptr)(error); });
  }

  Dialer& dialer_;
  Endpoint endpoint_;
  Permission permission_;
  Handler done_;
  Resolver::Addresses addresses_;
  size_t tried_ = 0;
  io::Socket socket_;
  io::Timer timer_;
};

std::shared_ptr<Dialer::Attempt> Dialer::dial(const Endpoint& endpoint, Handler done) {
  auto attempt = std::make_shared<Attempt>(*this, endpoint, std::move(done));
  attempt->start();
  return attempt;
}

}  // namespace hone::action
