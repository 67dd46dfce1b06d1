#include "eval/suite/readers.hpp"
#include "support/format.hpp"
#include "support/regex.hpp"

namespace hone::eval {
namespace {

// What the entry says outranks what its file says.
void read_connection(const Field& entry, const Field& config, McpFixture& fixture) {
  const auto either = [&](const char* key) { return entry[key] ? entry[key] : config[key]; };
  const std::string url = either("endpoint").text();
  const bool is_http = either("transport").text(url.empty() ? "stdio" : "http") == "http";
  const char* needed = is_http ? "endpoint" : "command";
  if (either(needed).text().empty()) throw entry.error(formatted("a real MCP server needs `{}`", needed));
  fixture.required_variables = config["required_env"].texts();
  if (is_http) {
    fixture.server.url = url;
    fixture.server.headers = config["headers"].variables();
  } else {
    fixture.server.command = either("args").texts();
    fixture.server.command.insert(fixture.server.command.begin(), either("command").text());
  }
}

McpFixture read_server(const Field& entry, Reading reading) {
  static const Regex good_name(R"(\A[A-Za-z0-9][\w.-]*\z)");
  McpFixture fixture{.server = {.name = entry["name"].text()}, .is_mocked = entry["mode"].text() == "mocked"};
  if (!good_name.matches(fixture.server.name))
    throw entry["name"].error("a server's name may have only letters, digits, -, _ and .");
  std::optional<Document> document;
  if (!entry["config_ref"].text().empty())
    document.emplace(reading.places.file(entry["config_ref"]), reading.suite.warnings).check("mcp_config");
  const Field config = document ? document->root() : entry["config_ref"];
  if (!fixture.is_mocked) {
    read_connection(entry, config, fixture);
    return fixture;
  }
  if (entry["transport"].text() == "http")
    throw entry["transport"].error("a mocked server speaks only stdio");
  fixture.responses = config["tool_responses"].json();
  if (fixture.responses == "{}") fixture.responses.clear();
  if (fixture.responses.empty() && fixture.server.name != "filesystem")
    throw entry.error("a mocked server needs a `config_ref` file with `tool_responses`");
  return fixture;
}

}  // namespace

std::vector<McpFixture> read_servers(const Field& mcp, Reading reading) {
  std::vector<McpFixture> fixtures;
  for (const Field& entry : mcp["servers"].items()) {
    const auto is_same = [&](const McpFixture& other) { return other.server.name == entry["name"].text(); };
    if (std::ranges::any_of(fixtures, is_same)) throw entry["name"].error("two servers have this name");
    fixtures.push_back(read_server(entry, reading));
  }
  return fixtures;
}

}  // namespace hone::eval
