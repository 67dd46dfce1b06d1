#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "mcp/header_arguments.hpp"
#include "mcp/tool.hpp"
#include "mcp/transport.hpp"

namespace hone::mcp {

inline constexpr size_t most_listed_tools = 10'000;

// Uses the tools of one server, of any revision. Every call blocks. It throws Interrupted, or an Error that
// names the server if that cannot be reached, makes no sense or misses the deadline; the client can still be
// used.
class Client {
 public:
  // Agrees on a revision. `name` is the server's, for messages.
  Client(std::string name, std::unique_ptr<Transport> transport, Deadline deadline);

  // What the server would like a model to be told. Often empty.
  const std::string& instructions() const { return instructions_; }

  std::vector<Tool> list_tools(Deadline deadline);
  // `arguments` is an object. A call that the server refuses gives a result with `is_error`.
  ToolResult call_tool(std::string_view name, const Json& arguments, Deadline deadline);

 private:
  bool is_current() const;
  void agree_on_revision(Deadline deadline);
  Json result_of(const Json& response) const;
  Json ask(std::string_view method, const Json& params, Deadline deadline,
           std::vector<HttpHeader> headers = {});
  Json request(std::string_view method, Json params, Deadline deadline, std::vector<HttpHeader> headers = {});
  Json send(Outgoing outgoing, Deadline deadline);
  void cancel(std::string_view id);
  Error failure(std::string_view what, std::string hint = {}) const;

  std::string name_;
  std::unique_ptr<Transport> transport_;
  std::string revision_;
  std::string instructions_;
  bool has_tools_ = false;
  size_t last_id_ = 0;
  std::map<std::string, std::vector<HeaderArgument>, std::less<>> header_arguments_;
};

}  // namespace hone::mcp
