#include <charconv>
#include <csignal>

#include "cli/command.hpp"
#include "gateway/serve.hpp"
#include "support/environment.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"
#include "support/json_fields.hpp"

namespace hone::cli {
namespace {

uint16_t port_of(const Arguments& arguments) {
  const std::string text = arguments.value("port", variable("PORT").empty() ? "3001" : variable("PORT"));
  uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error == std::errc() && end == text.data() + text.size()) return port;
  throw Error(ErrorCode::usage, formatted("`{}` is not a port", text),
              "give a number up to 65535, or 0 for any that is free");
}

std::vector<std::string> allowed_hosts_of(const Arguments& arguments) {
  const std::span<const std::string> hosts = arguments.values("allow-host");
  for (const std::string& host : hosts) {
    if (!host.empty() && host.find_first_of("/*, ") == std::string::npos) continue;
    throw Error(ErrorCode::usage, formatted("`{}` is not a host name", host),
                "give one name, as in skills.example.com, and repeat --allow-host for more");
  }
  return {hosts.begin(), hosts.end()};
}

void write_listening(const gateway::Listening& listening, Console& console) {
  const std::string& url = listening.url;
  const std::string dashboard =
      listening.new_token ? formatted("{}/#token={}", url, *listening.new_token) : url + "/";
  if (console.json) {
    Json document = {{"ok", true}, {"url", url}, {"dashboard", dashboard}};
    if (listening.new_token) document["token"] = *listening.new_token;
    console.document(document);
  } else {
    console.verdict(true, formatted("serving {} at {}", listening.summary, url));
    console.out.line(
        formatted("  MCP        {0}/mcp\n  GraphQL    {0}/api/graphql\n  Dashboard  {1}", url, dashboard));
    if (listening.new_token)
      console.out.line(
          formatted("\nThe owner's token, which is shown only this once:\n  {}", *listening.new_token));
  }
  if (!listening.is_on_loopback)
    console.warn(
        "tokens cross the network unencrypted; put a proxy with TLS in front, as docs/serve.md shows");
  console.flush();
}

Exit run(const Arguments& arguments, Console& console) try {
  const gateway::ServeOptions options{.operands = arguments.operands,
                                      .is_compact = arguments.has("compact"),
                                      .write_log = [&](std::string_view lines) {
                                        console.err.write(lines);
                                        console.err.flush();
                                      }};
  if (arguments.has("stdio")) {
    for (const std::string_view flag : {"port", "host", "allow-host", "json"}) {
      if (arguments.has(flag))
        throw Error(ErrorCode::usage, formatted("--{} does not go with --stdio", flag),
                    "leave one of them out");
    }
    gateway::serve_stdio(options);
  } else {
    gateway::serve_http(options,
                        {.address = arguments.value("host", "127.0.0.1"),
                         .port = port_of(arguments),
                         .allowed_hosts = allowed_hosts_of(arguments),
                         .owner_token = std::string(trim(variable("HONE_TOKEN"))),
                         .listening = [&](auto& listening) { write_listening(listening, console); }});
  }
  return Exit::yes;
} catch (const Interrupted& interrupted) {
  // This is how a service is meant to be stopped.
  if (interrupted.signal == SIGTERM) return Exit::yes;
  throw;
}

}  // namespace

Command serve_command() {
  return {.name = "serve",
          .position = 400,
          .summary = "Serve skills to agents over MCP, GraphQL and HTTP",
          .operands = "[SKILL...]",
          .flags = {{.name = "port",
                     .help = "Listen on this port; 0 takes any that is free (default: $PORT, or 3001)",
                     .takes = Takes::one,
                     .value_name = "N"},
                    {.name = "host",
                     .help = "Listen on this IP address (default: 127.0.0.1)",
                     .takes = Takes::one,
                     .value_name = "ADDRESS"},
                    {.name = "allow-host",
                     .help = "Answer requests that come by this host name; may be repeated",
                     .takes = Takes::many,
                     .value_name = "NAME"},
                    {.name = "stdio", .help = "Speak MCP on stdin and stdout, and listen on no port"},
                    {.name = "compact",
                     .help = "Offer MCP clients search, describe and call, not a tool for each action"}},
          .examples = {{"hone serve skills", "Serve a folder, with a dashboard"},
                       {"claude mcp add skills -- hone serve --stdio ~/skills", "Give them to one agent"}},
          .run = run};
}

}  // namespace hone::cli
