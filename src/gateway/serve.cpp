#include "gateway/serve.hpp"

#include <array>

#include "gateway/routes.hpp"
#include "mcp/stdio_server.hpp"
#include "support/format.hpp"
#include "support/interrupt.hpp"

namespace hone::gateway {
namespace {

constexpr size_t shortest_exposed_token = 16;

void check_owner_token(std::string_view token, bool is_on_loopback) {
  if (token.empty() || is_on_loopback || token.size() >= shortest_exposed_token) return;
  throw Error(
      ErrorCode::usage, "HONE_TOKEN is short enough to guess, and other machines could try",
      formatted("use at least {} random characters, or unset it to have one made", shortest_exposed_token));
}

// The client on stdin and stdout, who started this process and so may use everything.
class StdioClient {
 public:
  explicit StdioClient(Gateway& gateway) : gateway_(gateway) { await_input(); }

  bool is_open() const { return is_open_; }
  void close() { is_open_ = false; }
  mcp::Conversation& conversation() { return conversation_; }

 private:
  void await_input() {
    gateway_.loop().when_readable(STDIN_FILENO, [this] {
      if (is_open_) read_input();
    });
  }

  void read_input() {
    std::array<char, 65536> chunk;
    const ssize_t count = read(STDIN_FILENO, chunk.data(), chunk.size());
    is_open_ = count > 0;
    await_input();
    // The last line need not have been ended.
    const std::string_view bytes =
        is_open_ ? std::string_view(chunk.data(), static_cast<size_t>(count)) : "\n";
    conversation_.receive(bytes, gateway_.mcp_server_for(caller_));
  }

  Gateway& gateway_;
  std::shared_ptr<const Caller> caller_ =
      std::make_shared<const Caller>(Caller{.name = "stdio", .grants = {std::string(every_skill)}});
  bool is_open_ = true;
  mcp::Conversation conversation_{[this](std::string_view bytes) {
    if (!write_all(STDOUT_FILENO, bytes)) close();
  }};
};

}  // namespace

void serve_http(const ServeOptions& options, const HttpOptions& http) {
  Gateway gateway(options.operands, options.is_compact, options.write_log);
  HttpServer server(gateway.loop(), http.address, http.port);
  check_owner_token(http.owner_token, server.is_on_loopback());
  Routes routes(gateway, Keyring(http.owner_token), http.allowed_hosts);
  server.start([&](const Request& request) { return routes.admit(request); });
  gateway.follow_edits([&] { server.announce(); });
  // The token is made last, since a failure after that would leave one that nobody has seen.
  http.listening({.url = server.url(),
                  .summary = summary_of(gateway.catalogue()),
                  .new_token = http.owner_token.empty() ? create_owner_token() : std::nullopt,
                  .is_on_loopback = server.is_on_loopback()});

  bool is_stopping = false;
  gateway.loop().when_readable(interrupt_descriptor(), [&] { is_stopping = true; });
  gateway.run_until([&] { return is_stopping; });
  gateway.log().event("info", "stop", "finishing the calls in flight");
  server.stop();
  gateway.run_until([&] { return !server.is_answering(); });
  throw_if_interrupted();
}

void serve_stdio(const ServeOptions& options) {
  Gateway gateway(options.operands, options.is_compact, options.write_log);
  StdioClient client(gateway);
  gateway.follow_edits([&] { client.conversation().announce_change(); });
  gateway.loop().when_readable(interrupt_descriptor(), [&] { client.close(); });
  gateway.run_until([&] { return !client.is_open() && !client.conversation().is_answering(); });
  throw_if_interrupted();
}

}  // namespace hone::gateway
