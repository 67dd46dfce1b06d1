#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "gateway/http.hpp"
#include "gateway/loop.hpp"

namespace hone::gateway {

// Judges a request by its headers, before its body is read: its response, or the endpoint that is to give
// one.
using Admission = std::variant<Response, Endpoint>;
using Admit = std::function<Admission(const Request&)>;

// HTTP/1.1, within the limits of limits.hpp. When it is full, a new client takes the place of the one that is
// nearest to running out of time, so that slow and idle ones cannot keep others out.
class HttpServer {
 public:
  // Listens at once, or throws an Error. Port 0 means any that is free.
  HttpServer(EventLoop& loop, const std::string& address, uint16_t port);

  // As in http://127.0.0.1:3001.
  std::string url() const;
  bool is_on_loopback() const;

  void start(Admit admit);
  // Adds to each open response its announcement.
  void announce();
  // Takes no more requests. Those that have been admitted are still answered.
  void stop();
  bool is_answering() const;

 private:
  class Listener;
  class Connection;

  std::shared_ptr<Listener> listener_;
};

}  // namespace hone::gateway
