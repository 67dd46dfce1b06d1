#include <gtest/gtest.h>

#include "mcp/stdio_server.hpp"
#include "support/error.hpp"
#include "support/json_fields.hpp"

namespace hone::mcp {
namespace {

class McpServer : public testing::Test {
 protected:
  static Json request(std::string_view method, const Json& params = Json::object()) {
    return {{"jsonrpc", "2.0"}, {"id", 7}, {"method", method}, {"params", params}};
  }

  static Json current(std::string_view method, Json params = Json::object()) {
    params["_meta"] = {{revision_key, current_revision}, {capabilities_key, Json::object()}};
    return request(method, params);
  }

  Json ask(const std::string& text) {
    conversation.receive(text + "\n", server);
    return written.empty() ? Json() : Json::parse(std::exchange(written, ""));
  }
  Json ask(const Json& message) { return ask(message.dump()); }

  Reply post(const Json& message, const RoutingHeaders& headers) {
    Reply kept;
    server.answer(message, headers, [&](Reply reply) { kept = std::move(reply); });
    return kept;
  }

  FinishCall finish_slow;
  std::vector<Tool> tools = {{.name = "echo"}, {.name = "slow"}, {.name = "broken"}};
  Server server{
      {.tools_may_change = true}, tools, [this](size_t tool, const Json& arguments, FinishCall finish) {
        if (tool == 2) throw Error(ErrorCode::io, "it broke", "mend it");
        if (tool == 0) return finish({.text = arguments.dump()});
        finish_slow = std::move(finish);
      }};
  std::string written;
  Conversation conversation{[this](std::string_view bytes) { written += bytes; }};
};

TEST_F(McpServer, AgreesToAnyRevisionThatItKnows) {
  const auto agreed = [&](std::string_view wanted) {
    return ask(request("initialize", {{"protocolVersion", wanted}}))["result"]["protocolVersion"];
  };
  for (const std::string_view revision : handshake_revisions) EXPECT_EQ(agreed(revision), revision);
  EXPECT_EQ(agreed("1999-01-01"), "2025-11-25");
  EXPECT_EQ(ask(current("server/discover"))["result"]["supportedVersions"].size(), 5);

  Json future = current("tools/list");
  future["params"]["_meta"][revision_key] = "2099-01-01";
  EXPECT_EQ(ask(future)["error"]["data"]["supported"][0], current_revision);
}

TEST_F(McpServer, MarksResultsForTheCurrentRevisionAlone) {
  EXPECT_EQ(ask(current("tools/list"))["result"]["resultType"], "complete");
  EXPECT_EQ(ask(current("tools/list"))["result"]["cacheScope"], "private");
  EXPECT_EQ(ask(request("tools/list"))["result"].size(), 1);
  EXPECT_EQ(ask(request("ping"))["result"], Json::object());
  EXPECT_EQ(ask(current("ping"))["error"]["code"], -32601);
}

TEST_F(McpServer, GoesOnAfterBadMessages) {
  const std::pair<std::string, int> cases[] = {
      {"{nope", -32700},
      {std::string(100'000, '['), -32700},
      {"[]", -32600},
      {"3", -32600},
      {R"({"id":1,"method":"ping"})", -32600},
      {R"({"jsonrpc":"2.0","id":null,"method":"ping"})", -32600},
      {std::string(most_message_bytes + 1, 'x'), -32600},
      {request("nothing").dump(), -32601},
      {request("tools/call", 3).dump(), -32602},
      {request("tools/call", {{"name", "nothing"}}).dump(), -32602},
      {request("tools/call", {{"name", "echo"}, {"arguments", 3}}).dump(), -32602},
      {request("tools/list", {{"cursor", "x"}}).dump(), -32602}};
  for (const auto& [text, code] : cases) EXPECT_EQ(ask(text)["error"]["code"], code) << text.substr(0, 80);
  EXPECT_EQ(ask(request("tools/call", {{"name", "echo"}}))["result"]["content"][0]["text"], "{}");
}

TEST_F(McpServer, ReportsAThrownErrorAsTheToolsFailure) {
  EXPECT_EQ(ask(request("tools/call", {{"name", "broken"}}))["result"].dump(),
            R"({"content":[{"type":"text","text":"it broke; mend it"}],"isError":true})");
}

TEST_F(McpServer, AnswersLateInTheFramingReceived) {
  conversation.receive(framed(request("tools/call", {{"name", "slow"}}).dump(), Framing::content_length),
                       server);
  EXPECT_EQ(written, "");
  finish_slow({.text = "done"});
  EXPECT_TRUE(written.starts_with("Content-Length: 77\r\n\r\n{")) << written;
}

TEST_F(McpServer, SaysNoMoreOfWhatWasCancelled) {
  const std::string cancellation = notification_message("notifications/cancelled", R"({"requestId":7})");
  ask(request("tools/call", {{"name", "slow"}}));
  ask(cancellation);
  finish_slow({.text = "done"});
  EXPECT_EQ(written, "");

  ask(current("subscriptions/listen", {{"notifications", {{"toolsListChanged", true}}}}));
  conversation.announce_change();
  EXPECT_EQ(ask(cancellation)["params"]["_meta"]["io.modelcontextprotocol/subscriptionId"], 7);
  conversation.announce_change();
  EXPECT_EQ(written, "");
}

TEST_F(McpServer, AnswersABatchWhenAllOfItIsDone) {
  const Json notification = Json::parse(notification_message("notifications/initialized"));
  EXPECT_TRUE(
      ask(Json::array({request("tools/call", {{"name", "slow"}}), notification, request("ping")})).is_null());
  finish_slow({});
  EXPECT_EQ(Json::parse(written).size(), 2);
}

TEST_F(McpServer, HoldsHeadersToTheBody) {
  const Json call = current("tools/call", {{"name", "echo"}});
  EXPECT_EQ(post(call, {current_revision, "tools/call", "=?base64?ZWNobw==?="}).http_status, 200);
  for (const RoutingHeaders& headers :
       {RoutingHeaders{"", "tools/call", "echo"}, RoutingHeaders{current_revision, "tools/list", "echo"},
        RoutingHeaders{current_revision, "tools/call", "slow"}}) {
    const Reply reply = post(call, headers);
    EXPECT_EQ(reply.http_status, 400);
    EXPECT_EQ(Json::parse(reply.message)["error"]["code"], -32020);
  }
  EXPECT_EQ(post(current("nothing"), {current_revision, "nothing"}).http_status, 404);
  EXPECT_EQ(post(request("ping"), {"1999-01-01"}).http_status, 400);
  EXPECT_EQ(post(request("ping"), {current_revision}).http_status, 400);
}

}  // namespace
}  // namespace hone::mcp
