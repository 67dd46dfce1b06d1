#pragma once

#include <functional>
#include <future>
#include <map>
#include <vector>

#include "action/ip_address.hpp"
#include "support/deadline.hpp"
#include "support/event_loop.hpp"

namespace hone::action {

// Looks names up with the system's resolver, each on a thread of its own, so that a slow one delays no other.
class Resolver {
 public:
  using Addresses = std::vector<IpAddress>;  // None if the name is unknown.
  using Handler = std::function<void(const Addresses&)>;

  explicit Resolver(io::Loop& loop) : loop_(loop) {}

  // `done` may be called at once. Throws an Error if too many lookups are under way.
  void resolve(const std::string& host, Handler done);

 private:
  struct Lookup {
    std::shared_future<Addresses> addresses;
    io::Socket signal;  // While the thread runs. It closes the other end when it has the answer.
    std::vector<Handler> waiting;
    Deadline expiry = no_deadline();
  };

  Lookup& start(const std::string& host);
  static void finish(Lookup& lookup);

  io::Loop& loop_;
  std::map<std::string, Lookup> lookups_;
};

}  // namespace hone::action
