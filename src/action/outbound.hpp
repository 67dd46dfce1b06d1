#pragma once

#include <map>
#include <unordered_map>

#include "action/http_connection.hpp"

namespace hone::action {

// The HTTP requests of one worker. Connections are kept for its next requests, and are shared with no other
// worker, so one that was opened under one Reach never serves another.
class Outbound {
 public:
  using Handler = std::function<void(uint32_t id, HttpOutcome)>;

  Outbound(io::Loop& loop, std::string skill, Reach reach, const Limits& limits, Handler done);

  // Throws an Error if too many are in flight. A second request with one id cancels the first.
  void send(uint32_t id, OutboundRequest request);
  void cancel(uint32_t id) { busy_.erase(id); }

  // What all of a worker's requests and responses may hold of hone's memory at once.
  size_t most_bytes_held() const { return 16 * limits_.body_bytes; }

 private:
  struct Held {
    std::unique_ptr<HttpConnection> connection;
    Deadline expiry;
  };

  std::unique_ptr<HttpConnection> connection_for(const Origin& origin);
  void finish(uint32_t id, HttpOutcome outcome);
  void sweep();

  Limits limits_;
  Handler done_;
  Dialer dialer_;
  std::unordered_map<uint32_t, Held> busy_;
  std::map<Origin, std::vector<Held>> idle_;
  io::Timer sweeper_;
};

}  // namespace hone::action
