#include "mcp/client.hpp"

#include "mcp/protocol.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "version.hpp"

namespace hone::mcp {
namespace {

constexpr size_t most_pages = 1000;
constexpr size_t most_list_bytes = 4 * most_message_bytes;
constexpr std::chrono::seconds cancelling_time{1};

Json client_info() {
  return {{"name", "hone"}, {"version", hone_version}};
}

std::string error_text(const Json& response) {
  const Json& error = value_at(response, "error");
  return formatted("{} (error {})", view_at(error, "message"), wire_text(value_at(error, "code")));
}

Tool read_tool(const Json& entry) {
  Tool tool{.name = std::string(view_at(entry, "name")),
            .title = std::string(view_at(entry, "title")),
            .description = std::string(view_at(entry, "description"))};
  if (const Json& schema = value_at(entry, "inputSchema"); schema.is_object())
    tool.input_schema = schema.dump();
  if (const Json& schema = value_at(entry, "outputSchema"); schema.is_object())
    tool.output_schema = schema.dump();
  if (const Json& hint = value_at(value_at(entry, "annotations"), "readOnlyHint"); hint.is_boolean())
    tool.is_read_only = hint.get<bool>();
  return tool;
}

// What a model can be told of a block that is no image.
std::string block_text(const Json& block) {
  const std::string_view type = view_at(block, "type");
  const Json& content = type == "resource" ? value_at(block, "resource") : block;
  if (value_at(content, "text").is_string()) return std::string(view_at(content, "text"));
  const std::string_view address = view_at(content, "uri");
  return formatted("[{}: {}]", type, address.empty() ? view_at(content, "mimeType") : address);
}

ToolResult read_result(const Json& result) {
  ToolResult read{.is_error = value_at(result, "isError") == true};
  std::vector<std::string> texts;
  for (const Json& block : value_at(result, "content")) {
    if (view_at(block, "type") == "image") {
      read.images.push_back({.media_type = std::string(view_at(block, "mimeType")),
                             .base64 = std::string(view_at(block, "data"))});
    } else {
      texts.push_back(block_text(block));
    }
  }
  if (const Json& value = value_at(result, "structuredContent"); !value.is_null())
    read.structured = value.dump();
  read.text = texts.empty() ? read.structured : join(texts, "\n");
  return read;
}

}  // namespace

Client::Client(std::string name, std::unique_ptr<Transport> transport, Deadline deadline)
    : name_(std::move(name)), transport_(std::move(transport)) {
  agree_on_revision(deadline);
}

bool Client::is_current() const {
  return revision_ == current_revision;
}

// The specification suggests trying `server/discover` first. But an older server may then exit or stay
// silent, whereas a newer one must either accept `initialize` or refuse it, so this order needs no timeout or
// restart.
void Client::agree_on_revision(Deadline deadline) {
  revision_.clear();
  const Json greeting = request("initialize",
                                {{"protocolVersion", handshake_revisions[0]},
                                 {"capabilities", Json::object()},
                                 {"clientInfo", client_info()}},
                                deadline);
  Json introduction = value_at(greeting, "result");
  if (introduction.is_object()) {
    revision_ = view_at(introduction, "protocolVersion");
    if (!is_one_of(revision_, handshake_revisions))
      throw failure(formatted("it speaks revision `{}`, which hone does not", shortened(revision_)));
    send({.message = notification_message("notifications/initialized")}, deadline);
  } else {
    revision_ = current_revision;
    introduction = value_at(request("server/discover", Json::object(), deadline), "result");
    if (!introduction.is_object()) introduction = result_of(greeting);
  }
  instructions_ = view_at(introduction, "instructions");
  has_tools_ = value_at(introduction, "capabilities").contains("tools");
}

std::vector<Tool> Client::list_tools(Deadline deadline) {
  std::vector<Tool> tools;
  size_t bytes = 0;
  Json params = Json::object();
  for (size_t pages = 1; has_tools_; ++pages) {
    const Json page = result_of(ask("tools/list", params, deadline));
    for (const Json& entry : value_at(page, "tools")) {
      Tool tool = read_tool(entry);
      if (tool.name.empty()) continue;
      if (is_current() && transport_->is_http()) {
        std::optional<std::vector<HeaderArgument>> wanted =
            header_arguments_of(value_at(entry, "inputSchema"));
        if (!wanted) continue;
        header_arguments_[tool.name] = std::move(*wanted);
      }
      tools.push_back(std::move(tool));
    }
    bytes += page.dump().size();
    if (tools.size() > most_listed_tools || bytes > most_list_bytes || pages > most_pages) {
      throw failure(formatted("its list is over {}, {} or {}", counted(most_listed_tools, "tool"),
                              counted(most_pages, "page"), size_text(most_list_bytes)));
    }
    if (view_at(page, "nextCursor").empty()) break;
    params["cursor"] = value_at(page, "nextCursor");
  }
  return tools;
}

ToolResult Client::call_tool(std::string_view name, const Json& arguments, Deadline deadline) {
  std::vector<HttpHeader> headers;
  if (const auto wanted = header_arguments_.find(name); wanted != header_arguments_.end())
    headers = argument_headers(wanted->second, arguments);
  if (is_current()) headers.push_back({"Mcp-Name", encode_header_value(name)});

  for (Json params = {{"name", name}, {"arguments", arguments}};;) {
    const Json response = ask("tools/call", params, deadline, headers);
    if (!response.contains("result")) return {.text = error_text(response), .is_error = true};
    const Json& result = value_at(response, "result");
    if (view_at(result, "resultType") != "input_required") return read_result(result);
    if (!value_at(result, "inputRequests").empty())
      return {.text = "The tool asked for input from the user, which cannot be given here.",
              .is_error = true};
    // It needs nothing but to be asked again.
    if (result.contains("requestState")) params["requestState"] = result["requestState"];
  }
}

Json Client::result_of(const Json& response) const {
  if (!response.contains("result")) throw failure("it answered: " + shortened(error_text(response), 300));
  return value_at(response, "result");
}

// A request that outlasts the server's session.
Json Client::ask(std::string_view method, const Json& params, Deadline deadline,
                 std::vector<HttpHeader> headers) {
  try {
    return request(method, params, deadline, headers);
  } catch (const SessionEnded&) {
    agree_on_revision(deadline);
    return request(method, params, deadline, std::move(headers));
  }
}

Json Client::request(std::string_view method, Json params, Deadline deadline,
                     std::vector<HttpHeader> headers) {
  if (is_current()) {
    params["_meta"] = {{revision_key, current_revision},
                       {capabilities_key, Json::object()},
                       {"io.modelcontextprotocol/clientInfo", client_info()}};
    headers.push_back({"Mcp-Method", std::string(method)});
  }
  const std::string id = std::to_string(++last_id_);
  const std::string message =
      wire_text({{"jsonrpc", "2.0"}, {"id", last_id_}, {"method", method}, {"params", std::move(params)}});
  try {
    return send({.message = message, .id = id, .headers = std::move(headers)}, deadline);
  } catch (const Error&) {
    if (!has_passed(deadline)) throw;
    if (method != "initialize") cancel(id);
    throw failure(formatted("it did not answer `{}` in time", method));
  }
}

Json Client::send(Outgoing outgoing, Deadline deadline) try {
  if (!revision_.empty()) outgoing.headers.push_back({"MCP-Protocol-Version", revision_});
  return transport_->exchange(outgoing, deadline);
} catch (const SessionEnded&) {
  throw;
} catch (const Error& error) {
  throw failure(error.what(), error.hint());
}

void Client::cancel(std::string_view id) try {
  if (is_current() && transport_->is_http()) return;
  send({.message = notification_message("notifications/cancelled", formatted(R"({{"requestId":{}}})", id))},
       deadline_in(cancelling_time));
} catch (const Error&) {  // NOLINT(bugprone-empty-catch): the missed deadline is the failure to report.
}

Error Client::failure(std::string_view what, std::string hint) const {
  return {ErrorCode::unreachable, formatted("cannot use the MCP server `{}`: {}", name_, what),
          std::move(hint)};
}

}  // namespace hone::mcp
