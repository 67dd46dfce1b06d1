#pragma once

#include "gateway/dispatcher.hpp"
#include "mcp/server.hpp"

namespace hone::gateway {

// The tools of one view. The disk is read on `files`.
mcp::Server make_mcp_server(const ViewPointer& view, Dispatcher& dispatcher, Background& files,
                            bool is_compact);

}  // namespace hone::gateway
