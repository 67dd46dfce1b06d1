#include "mcp/server.hpp"

#include <memory>

#include "mcp/protocol.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"
#include "version.hpp"

namespace hone::mcp {
namespace {

constexpr size_t most_batched = 64;
constexpr std::string_view tools_changed = "notifications/tools/list_changed";
// What a token may see differs, and skills are edited, so nothing may be kept.
constexpr std::string_view cache_hints = R"("ttlMs":0,"cacheScope":"private")";

std::string supported_revisions() {
  return formatted(R"(["{}","{}"])", current_revision, join(handshake_revisions, R"(",")"));
}

std::string result_members(const ToolResult& result) {
  std::string text = R"("content":[{"type":"text","text":)" + json_quoted(result.text) + "}";
  for (const Image& image : result.images) {
    text += formatted(R"(,{{"type":"image","mimeType":{},"data":{}}})", json_quoted(image.media_type),
                      json_quoted(image.base64));
  }
  text += ']';
  if (!result.structured.empty()) text.append(R"(,"structuredContent":)").append(result.structured);
  if (result.is_error) text += R"(,"isError":true)";
  return text;
}

Reply bad_request(std::string_view id, Fault fault, std::string_view text, std::string_view data = "") {
  return {.http_status = 400, .message = error_message(id, fault, text, data)};
}

// What must go around a result, which may come when its request and its server are gone.
struct Envelope {
  std::string id;
  std::string stamp;  // The members that the current revision adds.

  Reply with(std::string_view members) const {
    const std::string_view comma = members.empty() || stamp.empty() ? "" : ",";
    return {.message = result_message(id, formatted("{{{}{}{}}}", members, comma, stamp))};
  }
};

}  // namespace

class Server::Request {
 public:
  explicit Request(const Json& message)
      : id(id_of(message)),
        method(view_at(message, "method")),
        params(value_at(message, "params")),
        meta(value_at(params, "_meta")),
        revision(view_at(meta, revision_key)) {}

  std::string id;
  std::string_view method;
  const Json& params;
  const Json& meta;
  std::string_view revision;  // Empty from a client that began with a handshake.

  bool is_current() const { return !revision.empty(); }

  Envelope envelope(std::string_view server_info) const {
    if (!is_current()) return {.id = id};
    return {
        .id = id,
        .stamp = formatted(R"("resultType":"complete","_meta":{{"io.modelcontextprotocol/serverInfo":{}}})",
                           server_info)};
  }

  Reply failure(Fault fault, std::string_view text) const {
    const bool is_absent = is_current() && fault == Fault::method_not_found;
    return {.http_status = is_absent ? 404U : 200U, .message = error_message(id, fault, text)};
  }

  std::optional<Reply> refusal(const std::optional<RoutingHeaders>& headers) const {
    if (!params.is_null() && !params.is_object())
      return bad_request(id, Fault::invalid_params, "`params` must be an object");
    if (!is_current()) return refusal_of_older(headers ? headers->revision : "");
    if (headers && headers->revision != revision) return mismatch("MCP-Protocol-Version");
    if (revision != current_revision) return unsupported(revision);
    if (!value_at(meta, capabilities_key).is_object()) return lacks(capabilities_key);
    if (!headers) return std::nullopt;
    if (headers->method != method) return mismatch("Mcp-Method");
    if (method == "tools/call" && decode_header_value(headers->name) != view_at(params, "name"))
      return mismatch("Mcp-Name");
    return std::nullopt;
  }

 private:
  std::optional<Reply> refusal_of_older(std::string_view announced) const {
    if (method == "initialize") return std::nullopt;
    if (announced == current_revision || method == "server/discover") return lacks(revision_key);
    if (announced.empty() || is_one_of(announced, handshake_revisions)) return std::nullopt;
    return unsupported(announced);
  }

  Reply mismatch(std::string_view header) const {
    return bad_request(id, Fault::header_mismatch,
                       formatted("The {} header is missing, or differs from the body", header));
  }

  Reply lacks(std::string_view key) const {
    return bad_request(id, Fault::invalid_params, formatted("`params._meta` lacks `{}`", key));
  }

  Reply unsupported(std::string_view requested) const {
    return bad_request(
        id, Fault::unsupported_revision, "Unsupported protocol version",
        formatted(R"({{"supported":{},"requested":{}}})", supported_revisions(), json_quoted(requested)));
  }
};

std::string plain_change_notice() {
  return notification_message(tools_changed);
}

Server::Server(const ServerIdentity& identity, std::span<const Tool> tools, CallTool call)
    : call_(std::move(call)),
      tools_may_change_(identity.tools_may_change),
      server_info_(formatted(R"({{"name":{},"version":"{}"}})", json_quoted(identity.name), hone_version)),
      introduction_(formatted(R"("capabilities":{{"tools":{{"listChanged":{}}}}})", tools_may_change_)) {
  if (!identity.instructions.empty())
    introduction_ += R"(,"instructions":)" + json_quoted(identity.instructions);
  std::vector<std::string> texts;
  for (const Tool& tool : tools) {
    indexes_.emplace(tool.name, texts.size());
    texts.push_back(tool_text(tool));
  }
  tool_list_ = formatted(R"("tools":[{}])", join(texts, ","));
}

void Server::answer(const Json& message, const std::optional<RoutingHeaders>& headers,
                    Respond respond) const {
  if (message.is_null()) {
    return respond(bad_request("", Fault::parse_error,
                               formatted("The message is not JSON, or nests over {} deep", most_json_depth)));
  }
  if (message.is_array()) return answer_batch(message, headers, std::move(respond));
  answer_one(message, headers, std::move(respond));
}

// Only revision 2025-03-26 has batches.
void Server::answer_batch(const Json& messages, const std::optional<RoutingHeaders>& headers,
                          Respond respond) const {
  const auto is_current = [](const Json& message) { return Request(message).is_current(); };
  if (messages.empty() || messages.size() > most_batched || std::ranges::any_of(messages, is_current)) {
    return respond(
        bad_request("", Fault::invalid_request,
                    formatted("A batch holds 1 to {} messages of revision 2025-03-26", most_batched)));
  }
  struct Batch {
    size_t unanswered;
    Respond respond;
    std::vector<std::string> answers;
  };
  const auto batch =
      std::make_shared<Batch>(Batch{.unanswered = messages.size(), .respond = std::move(respond)});
  for (const Json& message : messages) {
    answer_one(message, headers, [batch](Reply reply) {
      if (!reply.message.empty()) batch->answers.push_back(std::move(reply.message));
      if (--batch->unanswered > 0) return;
      batch->respond(batch->answers.empty() ? Reply{.http_status = 202}
                                            : Reply{.message = formatted("[{}]", join(batch->answers, ","))});
    });
  }
}

void Server::answer_one(const Json& message, const std::optional<RoutingHeaders>& headers,
                        Respond respond) const {
  const Request request(message);
  const bool is_response = message.contains("result") || message.contains("error");
  const bool has_bad_id = request.id.empty() && message.contains("id");
  if (view_at(message, "jsonrpc") != "2.0" || (!is_response && (request.method.empty() || has_bad_id)))
    return respond(bad_request(request.id, Fault::invalid_request, "The message is not JSON-RPC 2.0"));
  if (is_response || request.id.empty()) return respond({.http_status = 202});
  if (std::optional<Reply> refusal = request.refusal(headers)) return respond(std::move(*refusal));
  if (request.method == "tools/call") return call_tool(request, std::move(respond));
  respond(reply_to(request));
}

Reply Server::reply_to(const Request& request) const {
  const Envelope envelope = request.envelope(server_info_);
  if (request.method == "tools/list") {
    // All on one page, as some agents never ask for a second.
    if (!view_at(request.params, "cursor").empty())
      return request.failure(Fault::invalid_params, "Unknown cursor");
    return envelope.with(request.is_current() ? formatted("{},{}", tool_list_, cache_hints) : tool_list_);
  }
  if (request.is_current()) {
    if (request.method == "subscriptions/listen") return subscribe(request);
    if (request.method == "server/discover") {
      return envelope.with(
          formatted(R"("supportedVersions":{},{},{})", supported_revisions(), introduction_, cache_hints));
    }
  } else if (request.method == "ping") {
    return envelope.with("");
  } else if (request.method == "initialize") {
    const std::string_view wanted = view_at(request.params, "protocolVersion");
    return envelope.with(formatted(R"("protocolVersion":"{}","serverInfo":{},{})",
                                   is_one_of(wanted, handshake_revisions) ? wanted : handshake_revisions[0],
                                   server_info_, introduction_));
  }
  return request.failure(Fault::method_not_found, "Method not found: " + shortened(request.method));
}

Reply Server::subscribe(const Request& request) const {
  const bool is_granted =
      tools_may_change_ && value_at(value_at(request.params, "notifications"), "toolsListChanged") == true;
  const std::string meta =
      formatted(R"("_meta":{{"io.modelcontextprotocol/subscriptionId":{}}})", request.id);
  const std::string_view granted = is_granted ? R"({"toolsListChanged":true})" : "{}";
  return {.message = notification_message("notifications/subscriptions/acknowledged",
                                          formatted(R"({{{},"notifications":{}}})", meta, granted)),
          .is_subscription = true,
          .change_notice = is_granted ? notification_message(tools_changed, formatted("{{{}}}", meta)) : ""};
}

void Server::call_tool(const Request& request, Respond respond) const {
  const std::string_view name = view_at(request.params, "name");
  const auto found = indexes_.find(name);
  if (found == indexes_.end())
    return respond(request.failure(Fault::invalid_params, "Unknown tool: " + shortened(name)));
  const Json& arguments = value_at(request.params, "arguments");
  if (!arguments.is_null() && !arguments.is_object())
    return respond(request.failure(Fault::invalid_params, "`arguments` must be an object"));

  const FinishCall finish = [envelope = request.envelope(server_info_), respond = std::move(respond)](
                                const ToolResult& result) { respond(envelope.with(result_members(result))); };
  const Json none = Json::object();
  try {
    call_(found->second, arguments.is_null() ? none : arguments, finish);
  } catch (const Error& error) {
    finish(failure_of(error));
  }
}

}  // namespace hone::mcp
