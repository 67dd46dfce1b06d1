#pragma once

#include <memory>
#include <string>
#include <string_view>

struct ssl_st;

namespace hone::action {

// The client's side of TLS, as a filter that does no input or output. The server must have a trusted
// certificate for `host`. Every failure is an Error.
class TlsSession {
 public:
  explicit TlsSession(const std::string& host);

  // Held back until the handshake is over.
  void send(std::string_view plain);
  // Returns what these bytes complete.
  std::string receive(std::string_view encrypted);
  // What must now be written to the server.
  std::string take_output();

 private:
  void advance(std::string& plain);
  void check(int status) const;

  std::shared_ptr<ssl_st> session_;
  std::string unsent_;
};

}  // namespace hone::action
