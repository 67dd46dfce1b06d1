#pragma once

#include <functional>
#include <vector>

#include "gateway/dispatcher.hpp"
#include "mcp/server.hpp"

// The tools that the gateway offers over MCP.
namespace hone::gateway {

struct Offer {
  mcp::Tool tool;
  // As mcp::CallTool, it may throw an Error in place of finishing.
  std::function<void(const Json& arguments, mcp::FinishCall finish)> run;
};

// One for each action.
std::vector<Offer> action_offers(const ViewPointer& view, Dispatcher& dispatcher);
// To activate a skill, and to read its files. The disk is read on `files`.
std::vector<Offer> reading_offers(const ViewPointer& view, Background& files);
// Three that stand for all of `offers`: search, describe and call.
std::vector<Offer> compact_offers(const ViewPointer& view, std::vector<Offer> offers);

// A tool that is described in data/gateway-tools.json.
mcp::Tool own_tool(std::string_view name);

}  // namespace hone::gateway
