#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "mcp/tool.hpp"
#include "support/json.hpp"

namespace hone::mcp {

// To be called once, at any later time, on the thread that the call came on.
using FinishCall = std::function<void(const ToolResult&)>;
// `tool` is an index into the server's tools, and `arguments` an object. An Error that it throws, in place of
// calling `finish`, becomes the tool's failure.
using CallTool = std::function<void(size_t tool, const Json& arguments, FinishCall finish)>;

struct ServerIdentity {
  std::string name = "hone";
  std::string instructions;
  bool tools_may_change = false;
};

// The headers in which Streamable HTTP repeats parts of a request.
struct RoutingHeaders {
  std::string_view revision;  // MCP-Protocol-Version
  std::string_view method;    // Mcp-Method
  std::string_view name;      // Mcp-Name
};

struct Reply {
  unsigned http_status = 200;
  std::string message;  // Empty if none is due.
  // A subscription stays open after that message, and gets its notice, if it has one, when the tools change.
  bool is_subscription = false;
  std::string change_notice;
};

using Respond = std::function<void(Reply)>;

// The same notice, for clients of the revisions that had no subscriptions.
std::string plain_change_notice();

// Offers a fixed list of tools, in every revision and on any transport. It keeps nothing between requests, so
// it can be replaced at any time, even while calls are in flight.
class Server {
 public:
  Server(const ServerIdentity& identity, std::span<const Tool> tools, CallTool call);

  // Calls `respond` once, now or when a tool finishes. `message` is what parse_ordered_json gave.
  void answer(const Json& message, const std::optional<RoutingHeaders>& headers, Respond respond) const;

 private:
  class Request;

  void answer_batch(const Json& messages, const std::optional<RoutingHeaders>& headers,
                    Respond respond) const;
  void answer_one(const Json& message, const std::optional<RoutingHeaders>& headers, Respond respond) const;
  Reply reply_to(const Request& request) const;
  Reply subscribe(const Request& request) const;
  void call_tool(const Request& request, Respond respond) const;

  CallTool call_;
  std::map<std::string, size_t, std::less<>> indexes_;
  bool tools_may_change_;
  // Parts of answers, as JSON text.
  std::string server_info_;
  std::string introduction_;
  std::string tool_list_;
};

}  // namespace hone::mcp
