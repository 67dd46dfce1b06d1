#include "agent/builtin/mcp_tools.hpp"

#include "mcp/client.hpp"
#include "sandbox/output.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::agent {
namespace {

constexpr std::chrono::seconds time_to_start{60};
constexpr std::chrono::minutes time_for_a_call{10};

std::unique_ptr<Process> start_outside(const McpServer& server) {
  Launch launch{.arguments = server.command,
                .streams = Streams::converse,
                .errors_file = "/dev/null",
                .inherits_environment = false};
  sandbox::Variables variables = server.variables;
  // Those that the protocol's own SDKs pass on. A model's key is not among them.
  for (const char* name : {"HOME", "LOGNAME", "PATH", "SHELL", "TERM", "USER"})
    variables.emplace(name, variable(name));
  for (const auto& [name, value] : variables) launch.environment.push_back(formatted("{}={}", name, value));
  return std::make_unique<Process>(launch);
}

class Connection {
 public:
  Connection(const McpServer& server, sandbox::Sandbox& sandbox, Deadline deadline)
      : client(server.name, connect(server, sandbox), deadline) {}

 private:
  std::unique_ptr<mcp::Transport> connect(const McpServer& server, sandbox::Sandbox& sandbox) {
    if (server.command.empty()) {
      std::vector<HttpHeader> headers;
      for (const auto& [name, value] : server.headers) headers.push_back({name, value});
      return mcp::http_transport(parse_url(server.url), std::move(headers));
    }
    child_ = server.is_users_own
                 ? start_outside(server)
                 : sandbox.start({.arguments = server.command, .variables = server.variables});
    return mcp::stdio_transport(*child_);
  }

  std::unique_ptr<Process> child_;

 public:
  mcp::Client client;
};

ToolOutput call(mcp::Client& client, std::string_view name, const Json& arguments, Deadline deadline) {
  try {
    const mcp::ToolResult result =
        client.call_tool(name, arguments, std::min(deadline, deadline_in(time_for_a_call)));
    sandbox::BoundedText text(largest_tool_result);
    text.append(result.text.empty() ? result.structured : result.text);
    if (!result.images.empty())
      text.append(formatted("\n[{} left out]", counted(result.images.size(), "image")));
    return {.text = text.received() == 0 ? "(no output)" : text.text(), .is_error = result.is_error};
  } catch (const Error& error) {
    return {.text = error.what(), .is_error = true};
  }
}

}  // namespace

std::string add_mcp_tools(const McpServer& server, sandbox::Sandbox& sandbox, Deadline deadline,
                          std::vector<Tool>& tools) {
  deadline = std::min(deadline, deadline_in(time_to_start));
  const auto connection = std::make_shared<Connection>(server, sandbox, deadline);
  for (const mcp::Tool& tool : connection->client.list_tools(deadline)) {
    tools.push_back({{free_tool_name(formatted("mcp__{}__{}", server.name, tool.name), tools),
                      tool.description, tool.input_schema},
                     [connection, name = tool.name](const Json& arguments, Deadline limit) {
                       return call(connection->client, name, arguments, limit);
                     }});
  }
  return connection->client.instructions();
}

}  // namespace hone::agent
