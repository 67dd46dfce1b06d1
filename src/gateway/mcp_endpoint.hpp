#pragma once

#include "gateway/http.hpp"
#include "mcp/server.hpp"

// Streamable HTTP, with no sessions.
namespace hone::gateway {

void answer_mcp(const mcp::Server& server, const Request& request, Respond respond);

// For GET: the stream on which clients of the older revisions hear that the tools have changed.
Response open_mcp_stream(const Request& request);

}  // namespace hone::gateway
