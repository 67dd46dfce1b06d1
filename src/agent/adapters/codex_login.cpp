#include "agent/adapters/codex_login.hpp"

#include "support/base64.hpp"
#include "support/event_stream.hpp"
#include "support/files.hpp"
#include "support/json_fields.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "version.hpp"

namespace hone::agent {
namespace {

constexpr std::chrono::seconds refresh_time{60};
constexpr size_t longest_message = size_t{1} << 20U;

// False if the server has gone, or the time is up.
bool ask(Process& server, const Json& request, Deadline deadline) {
  bool is_answered = false;
  LineReader lines(longest_message, [&](std::string_view line) {
    if (count_at(parse_json(line), "id") == request["id"]) is_answered = true;
  });
  server.send(wire_text(request) + "\n");
  for (std::string bytes; !is_answered && server.receive(bytes, deadline); bytes.clear()) lines.feed(bytes);
  return is_answered;
}

Json account_request(int id, bool must_refresh) {
  return {{"id", id}, {"method", "account/read"}, {"params", {{"refreshToken", must_refresh}}}};
}

}  // namespace

uint64_t codex_login_expiry(const nlohmann::json& login) {
  const std::string token = text_at(value_at(login, "tokens"), "access_token");
  const std::vector<std::string_view> parts = split(token, ".");
  if (parts.size() != 3) return 0;
  const auto claims = base64_decode(replace_all(replace_all(parts[1], "-", "+"), "_", "/"));
  return count_at(parse_json(claims.value_or("")), "exp");
}

void refresh_codex_login(const Path& file) {
  const std::optional<Path> codex = find_program("codex");
  if (!codex) return;
  const std::string before = read_file(file);
  const TemporaryFolder home;
  std::filesystem::create_symlink(file, home.path() / "auth.json");
  create_file(home.path() / "config.toml",
              "analytics.enabled = false\nfeatures.plugins = false\nfeatures.apps = false\n");
  Process server({.arguments = {*codex, "app-server"},
                  .folder = home.path(),
                  .environment = {"CODEX_HOME=" + home.path().native()},
                  .streams = Streams::converse,
                  .errors_file = "/dev/null"});
  const Deadline deadline = deadline_in(refresh_time);
  const Json client = {{"name", "hone"}, {"version", hone_version}};
  if (!ask(server, {{"id", 1}, {"method", "initialize"}, {"params", {{"clientInfo", client}}}}, deadline))
    return;
  server.send(wire_text({{"method", "initialized"}}) + "\n");
  // Asked for its account, it refreshes a token that has expired. Any other it must be told to.
  if (!ask(server, account_request(2, false), deadline) || read_file(file) != before) return;
  ask(server, account_request(3, true), deadline);
}

}  // namespace hone::agent
