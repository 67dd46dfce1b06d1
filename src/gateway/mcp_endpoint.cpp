#include "gateway/mcp_endpoint.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::gateway {
namespace {

std::string event_of(std::string_view message) {
  return message.empty() ? ":\n\n" : formatted("event: message\ndata: {}\n\n", message);
}

Response stream_of(std::string_view first, std::string_view change_notice) {
  return {.body = event_of(first),
          .type = "text/event-stream",
          .headers = "X-Accel-Buffering: no\r\n",
          .announcement = event_of(change_notice)};
}

}  // namespace

void answer_mcp(const mcp::Server& server, const Request& request, Respond respond) {
  const mcp::RoutingHeaders headers{.revision = request.header("MCP-Protocol-Version"),
                                    .method = request.header("Mcp-Method"),
                                    .name = request.header("Mcp-Name")};
  server.answer(parse_ordered_json(request.body), headers, [respond = std::move(respond)](mcp::Reply reply) {
    if (reply.is_subscription) return respond(stream_of(reply.message, reply.change_notice));
    respond({.status = reply.http_status, .body = std::move(reply.message)});
  });
}

Response open_mcp_stream(const Request& request) {
  if (contains(request.header("Accept"), "text/event-stream"))
    return stream_of("", mcp::plain_change_notice());
  return error_response(405, "MCP messages are sent with POST", "Allow: POST\r\n");
}

}  // namespace hone::gateway
