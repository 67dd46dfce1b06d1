#include "agent/mcp_config.hpp"

#include "agent/granted.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::agent {
namespace {

McpServer server_of(const std::string& name, const nlohmann::json& fields,
                    const sandbox::Variables& granted) {
  const auto text = [&](const nlohmann::json& value) { return expand_granted(as_text(value), granted); };
  const auto texts = [&](std::string_view key) {
    sandbox::Variables values;
    for (const auto& [each, value] : value_at(fields, key).items()) values[each] = text(value);
    return values;
  };
  using Type = nlohmann::json::value_t;
  for (const auto& [key, type] : {std::pair("command", Type::string),
                                  {"url", Type::string},
                                  {"args", Type::array},
                                  {"env", Type::object},
                                  {"headers", Type::object}}) {
    if (!fields.contains(key) || fields[key].type() == type) continue;
    throw Error(ErrorCode::invalid_input, formatted("`{}` of the MCP server `{}` is not a JSON {}", key, name,
                                                    nlohmann::json(type).type_name()));
  }
  McpServer server{
      .name = name, .variables = texts("env"), .headers = texts("headers"), .is_users_own = true};
  if (fields.contains("command")) {
    server.command = {text(fields["command"])};
    for (const nlohmann::json& argument : items_at(fields, "args")) server.command.push_back(text(argument));
  } else if (fields.contains("url") && text_at(fields, "type") != "sse") {
    server.url = text(fields["url"]);
  } else {
    throw Error(ErrorCode::invalid_input,
                formatted("the MCP server `{}` is of no kind that hone speaks to", name),
                "give it a `command`, or the `url` of a Streamable HTTP server");
  }
  return server;
}

}  // namespace

std::vector<McpServer> read_mcp_config(const Path& file, const sandbox::Variables& granted) {
  const nlohmann::json document = read_json_file(file);
  const nlohmann::json& listed = value_at(document, "mcpServers");
  if (!listed.is_object()) {
    throw Error(ErrorCode::invalid_input, formatted("{} has no `mcpServers`", display(file)),
                R"(write it as {"mcpServers": {"NAME": {"command": "PROGRAM", "args": []}}})");
  }
  std::vector<McpServer> servers;
  for (const auto& [name, fields] : listed.items()) servers.push_back(server_of(name, fields, granted));
  return servers;
}

}  // namespace hone::agent
