#include "mcp/client.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "mcp/protocol.hpp"
#include "support/text.hpp"

namespace hone::mcp {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view greeting =
    R"(read line; echo '{"id":1,"result":{"protocolVersion":"2024-11-05","capabilities":{"tools":{}}}}'; read line;)";

// A server that is a shell script.
struct Scripted {
  explicit Scripted(const std::string& script)
      : child({.arguments = {"sh", "-c", std::string(greeting) + script}, .streams = Streams::converse}),
        client("scripted", stdio_transport(child), no_deadline()) {}

  std::string failure_of_call(const Json& arguments, Deadline deadline) {
    try {
      return client.call_tool("tool", arguments, deadline).text;
    } catch (const Error& error) {
      return error.what();
    }
  }

  Process child;
  Client client;
};

TEST(McpClient, ReadsEveryPageThroughBannersAndPings) {
  Scripted server(R"(read line; echo 'Listening'; echo '{"id":"p","method":"ping"}'; read pong
                     echo '{"id":2,"result":{"tools":[{"name":"a"},{}],"nextCursor":"next"}}'; read line
                     case "$pong$line" in *result*next*) echo '{"id":3,"result":{"tools":[{"name":"b"}]}}'; esac)");
  const std::vector<Tool> tools = server.client.list_tools(no_deadline());
  ASSERT_EQ(tools.size(), 2);
  EXPECT_EQ(tools[1].name, "b");
}

TEST(McpClient, CancelsALateCallAndIgnoresItsAnswer) {
  Scripted server(R"(read line; read cancel; read line; echo '{"id":2,"result":{}}'
                     case "$cancel" in *cancelled*) echo '{"id":3,"result":{"structuredContent":[1]}}'; esac)");
  EXPECT_EQ(server.failure_of_call(Json::object(), deadline_in(100ms)),
            "cannot use the MCP server `scripted`: it did not answer `tools/call` in time");
  EXPECT_EQ(server.client.call_tool("tool", Json::object(), no_deadline()).text, "[1]");
}

TEST(McpClient, SaysWhenAServerEndsOrFloods) {
  EXPECT_TRUE(Scripted("read line").failure_of_call(Json::object(), no_deadline()).ends_with("it ended"));
  EXPECT_TRUE(
      contains(Scripted("head -c 17000000 /dev/zero; echo").failure_of_call(Json::object(), no_deadline()),
               "it sent a message of over"));
}

TEST(McpClient, IsNotHeldByAServerThatStopsReading) {
  const Json large = {{"text", std::string(100'000, 'x')}};
  EXPECT_TRUE(Scripted("sleep 100").failure_of_call(large, deadline_in(100ms)).ends_with("in time"));
}

TEST(McpClient, RepeatsInHeadersWhatASchemaAsksFor) {
  const auto wanted = header_arguments_of(Json::parse(R"({"properties":{
      "a":{"type":"string","x-mcp-header":"A"}, "absent":{"type":"string","x-mcp-header":"C"},
      "b":{"properties":{"x-mcp-header":{"type":"integer","x-mcp-header":"B"}}}}})"));
  const auto headers = argument_headers(*wanted, Json::parse(R"({"a":" padded ","b":{"x-mcp-header":-7}})"));
  ASSERT_EQ(headers.size(), 2);
  EXPECT_EQ(headers[0].value, "=?base64?IHBhZGRlZCA=?=");
  EXPECT_EQ(headers[1].name + headers[1].value, "Mcp-Param-B-7");

  for (const char* property :
       {R"({"type":"number","x-mcp-header":"A"})", R"({"type":"string","x-mcp-header":"A\n"})",
        R"({"items":{"type":"string","x-mcp-header":"A"}})"}) {
    EXPECT_FALSE(header_arguments_of({{"properties", {{"a", Json::parse(property)}}}})) << property;
  }
}

}  // namespace
}  // namespace hone::mcp
