#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/http.hpp"
#include "support/json.hpp"
#include "support/process.hpp"

// How a client's messages reach a server.
namespace hone::mcp {

struct Outgoing {
  std::string message;
  std::string id;  // As JSON text. Empty if no response is due.
  std::vector<HttpHeader> headers;
};

// The server has forgotten the handshake, and did not act on the message.
class SessionEnded : public Error {
 public:
  SessionEnded() : Error(ErrorCode::unreachable, "it ended the session") {}
};

class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  // The response, or null if none is due. An Error's message speaks of the server as "it".
  virtual Json exchange(const Outgoing& outgoing, Deadline deadline) = 0;
  // Whether headers are sent, and hanging up is how the current revision cancels a request.
  virtual bool is_http() const = 0;

 protected:
  static bool is_response_to(const Json& message, const Outgoing& outgoing);
  // Our response, if the message is a request. Servers of older revisions may send them.
  static std::optional<std::string> response_to(const Json& message);
};

// The child has Streams::converse, and must outlive the transport.
std::unique_ptr<Transport> stdio_transport(Process& child);
// Streamable HTTP. `headers` go with every request.
std::unique_ptr<Transport> http_transport(Url url, std::vector<HttpHeader> headers);

}  // namespace hone::mcp
