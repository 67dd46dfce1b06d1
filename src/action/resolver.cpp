#include "action/resolver.hpp"

#include <netdb.h>

#include <algorithm>
#include <thread>

#include "support/error.hpp"

namespace hone::action {
namespace {

constexpr std::chrono::seconds time_to_keep(10);
constexpr ptrdiff_t most_lookups = 128;

Resolver::Addresses look_up(const std::string& host) {
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* list = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, &hints, &list) != 0) return {};
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(list, freeaddrinfo);
  Resolver::Addresses addresses;
  for (const addrinfo* entry = list; entry != nullptr; entry = entry->ai_next) {
    if (entry->ai_family == AF_INET) {
      addresses.emplace_back(reinterpret_cast<const sockaddr_in*>(entry->ai_addr)->sin_addr);
    } else if (entry->ai_family == AF_INET6) {
      addresses.emplace_back(reinterpret_cast<const sockaddr_in6*>(entry->ai_addr)->sin6_addr);
    }
  }
  return addresses;
}

}  // namespace

void Resolver::resolve(const std::string& host, Handler done) {
  if (const std::optional<IpAddress> address = IpAddress::parse(host)) return done({*address});
  std::erase_if(lookups_, [](const auto& entry) { return has_passed(entry.second.expiry); });
  const auto known = lookups_.find(host);
  Lookup& lookup = known != lookups_.end() ? known->second : start(host);
  if (!lookup.signal) return done(Addresses(lookup.addresses.get()));
  lookup.waiting.push_back(std::move(done));
}

Resolver::Lookup& Resolver::start(const std::string& host) {
  const auto is_under_way = [](const auto& entry) { return static_cast<bool>(entry.second.signal); };
  if (std::ranges::count_if(lookups_, is_under_way) >= most_lookups)
    throw Error(ErrorCode::unreachable, "too many names are being looked up");

  io::SocketPair ends = io::open_socket_pair();
  std::packaged_task<Addresses()> task([host] { return look_up(host); });
  Lookup started{.addresses = task.get_future(), .signal = io::Socket(loop_, ends.ours)};
  // A lookup cannot be cancelled, so the thread shares nothing that it could outlive.
  std::thread([task = std::move(task), signal = std::move(ends.theirs)]() mutable { task(); }).detach();

  Lookup& lookup = lookups_[host] = std::move(started);
  lookup.signal.read({.closed = [&lookup] { finish(lookup); }});
  return lookup;
}

void Resolver::finish(Lookup& lookup) {
  const Addresses addresses = lookup.addresses.get();
  lookup.signal = {};
  lookup.expiry = deadline_in(addresses.empty() ? std::chrono::seconds(0) : time_to_keep);
  for (const Handler& done : std::exchange(lookup.waiting, {})) done(addresses);
}

}  // namespace hone::action
