#include "mcp/transport.hpp"

#include "mcp/protocol.hpp"
#include "support/json_fields.hpp"

namespace hone::mcp {

bool Transport::is_response_to(const Json& message, const Outgoing& outgoing) {
  const std::string id = id_of(message);
  // An error has no id if the server could not read the request, and only one request is ever open.
  if (value_at(message, "error").is_object()) return id.empty() || id == outgoing.id;
  return message.contains("result") && id == outgoing.id;
}

std::optional<std::string> Transport::response_to(const Json& message) {
  const std::string id = id_of(message);
  const std::string_view method = view_at(message, "method");
  if (id.empty() || method.empty()) return std::nullopt;
  return method == "ping" ? result_message(id, "{}")
                          : error_message(id, Fault::method_not_found, "Method not found");
}

}  // namespace hone::mcp
