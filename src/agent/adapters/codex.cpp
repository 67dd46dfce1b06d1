#include "agent/adapters/adapters.hpp"
#include "agent/adapters/codex_login.hpp"
#include "agent/adapters/session.hpp"
#include "agent/adapters/users_setup.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

constexpr Product product = {.title = "Codex",
                             .program = "codex",
                             .package = "@openai/codex",
                             .skills_folder = ".agents/skills",
                             .how_to_log_in = "run `codex login`"};

constexpr const char* key_variable = "CODEX_API_KEY";
// A login must outlast a trial.
constexpr std::chrono::minutes least_login_life{60};
constexpr std::chrono::minutes least_time_between_refreshes{10};

// JSON's strings, numbers and lists are TOML's too.
std::string toml_of(const Json& value) {
  if (!value.is_object()) return wire_text(value);
  Words members;
  for (const auto& member : value.items())
    members.push_back(formatted("{} = {}", wire_text(member.key()), toml_of(member.value())));
  return formatted("{{ {} }}", join(members, ", "));
}

std::string toml_file(const Json& settings) {
  std::string text;
  for (const auto& member : settings.items())
    text += formatted("{} = {}\n", member.key(), toml_of(member.value()));
  return text;
}

Json servers_json(std::span<const McpServer> servers) {
  Json all = mcp_servers_json(servers);
  for (Json& server : all) {
    if (server.contains("url")) server = {{"url", server["url"]}, {"http_headers", server["headers"]}};
    server.update({{"default_tools_approval_mode", "approve"}, {"required", true}});
  }
  return all;
}

class Codex : public Adapter {
 public:
  explicit Codex(const EngineSettings& settings)
      : Adapter(product, settings, resolve_access(settings, "openai")) {
    sandbox::Variables variables = {{key_variable, access().key_or_placeholder()}};
    if (access().uses_own_login) variables = users_variables("^CODEX_(API_KEY|ACCESS_TOKEN)$");
    has_key_ = variables.contains(key_variable);
    if (variables.empty())
      share_login(
          {users_folder("CODEX_HOME", ".codex") / "auth.json", ".codex/auth.json", codex_login_expiry});
    // See codex_login.hpp. This is no address, so that it can spend no refresh token.
    variables["CODEX_REFRESH_TOKEN_URL_OVERRIDE"] = "refreshed-outside-the-sandbox";
    set_variables(variables);
  }

  void adapt(sandbox::Settings& settings) const override {
    refresh_login();
    Adapter::adapt(settings);
  }

  std::string make_ready(sandbox::Sandbox& sandbox, Deadline deadline) const override {
    std::string version = Adapter::make_ready(sandbox, deadline);
    const std::scoped_lock lock(probe_mutex_);
    if (!has_own_sandbox_) has_own_sandbox_ = can_have_own_sandbox(sandbox, deadline);
    return version;
  }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override;

  std::vector<std::string> caveats() const override {
    std::vector<std::string> all = Adapter::caveats();
    all.emplace_back(
        "Codex reports no activation, so a command that reads a SKILL.md counts as one. By default it shows "
        "the "
        "model only the names of skills, and not their descriptions.");

    return all;
  }

  // In a file, unlike in flags, a setting that this version does not know is passed over.
  Json settings_for(const Setup& setup) const {
    const char* mode = has_own_sandbox_.value_or(true) ? "workspace-write" : "danger-full-access";
    Json all = {{"approval_policy", "never"},
                {"sandbox_mode", setup.is_talk_only ? "read-only" : mode},
                {"sandbox_workspace_write", {{"network_access", true}}},
                {"shell_environment_policy", {{"exclude", Words{"CODEX_API_KEY", "CODEX_ACCESS_TOKEN"}}}},
                {"check_for_update_on_startup", false},
                {"analytics", {{"enabled", false}}},
                // Plugins and apps come with the user's account.
                {"features",
                 {{"plugins", false},
                  {"apps", false},
                  {"hooks", false},
                  {"unbounded_connection_retries", false},
                  {"shell_tool", !setup.is_talk_only}}},
                {"mcp_servers", servers_json(setup.servers)}};
    if (!access().endpoint.name.empty()) all["model"] = access().endpoint.name;
    if (!access().endpoint.is_default_url || access().endpoint.provider != "openai") {
      Json provider = {{"name", access().endpoint.provider},
                       {"base_url", access().versioned_url()},
                       {"request_max_retries", 1}};
      provider.update(has_key_ ? Json{{"env_key", key_variable}} : Json{{"requires_openai_auth", true}});
      all.update({{"model_provider", "hone"}, {"model_providers", {{"hone", provider}}}});
    }
    return all;
  }

 private:
  void refresh_login() const {
    const std::scoped_lock lock(refresh_mutex_);
    if (!has_passed(next_refresh_) || !does_login_expire_within(least_login_life)) return;
    refresh_codex_login(login()->file);
    next_refresh_ = deadline_in(least_time_between_refreshes);
  }

  // If its sandbox cannot start inside ours, every command fails and the run still succeeds.
  bool can_have_own_sandbox(sandbox::Sandbox& sandbox, Deadline deadline) const {
    const auto bypass = settings().kwargs.find("bypass_sandbox");
    if (is_remote() || (bypass != settings().kwargs.end() && bypass->second == "true")) return false;
    sandbox::Command probe = command(sandbox, {"sandbox", "--", "true"});
    probe.deadline = deadline;
    const sandbox::Result result = sandbox.run(probe);
    if (result.exit_code == 0 || is_contained()) return result.exit_code == 0;
    const std::string_view errors = trim(result.errors);
    throw Error(
        ErrorCode::missing_tool,
        "Codex cannot start its own sandbox: " + shortened(errors.substr(errors.rfind('\n') + 1), 200),
        "to run its commands with all your rights, pass --engine-kwarg bypass_sandbox=true");
  }

  bool has_key_ = false;
  mutable std::mutex probe_mutex_;
  mutable std::optional<bool> has_own_sandbox_;
  mutable std::mutex refresh_mutex_;
  mutable Deadline next_refresh_;
};

// When it is refused it tries to refresh its login, and what it reports is that that has no address.
std::string error_of(const nlohmann::json& error) {
  const std::string message = text_at(error, "message");
  return contains(message, "builder error") ? "status 401: the provider refused its token" : message;
}

struct ToolItem {
  std::string name;
  nlohmann::json arguments;
  std::string result;
};

std::optional<ToolItem> tool_of(const nlohmann::json& item) {
  const std::string type = text_at(item, "type");
  if (type == "command_execution")
    return ToolItem{type, {{"command", value_at(item, "command")}}, text_at(item, "aggregated_output")};
  if (type == "file_change") return ToolItem{type, {{"changes", value_at(item, "changes")}}};
  if (type == "web_search") return ToolItem{type, {{"query", value_at(item, "query")}}};
  if (type == "collab_tool_call")
    return ToolItem{text_at(item, "tool"), {{"prompt", value_at(item, "prompt")}}};
  if (type != "mcp_tool_call") return std::nullopt;
  return ToolItem{formatted("mcp__{}__{}", text_at(item, "server"), text_at(item, "tool")),
                  value_at(item, "arguments"),
                  text_of_content(value_at(value_at(item, "result"), "content")) +
                      text_at(value_at(item, "error"), "message")};
}

class CodexSession : public Session {
 public:
  CodexSession(const Codex& codex, sandbox::Sandbox& sandbox, const Setup& setup)
      : Session(codex, sandbox, setup), codex_(codex) {}

 protected:
  sandbox::Command prepare() override {
    ++runs_;
    is_complete_ = false;
    running_.clear();
    put_in_home(".codex/config.toml", toml_file(codex_.settings_for(setup())));
    Words words = {"exec", "--json", "--skip-git-repo-check"};
    if (!session_id.empty()) words.insert(words.end(), {"resume", session_id});
    words.emplace_back("-");
    return codex_.command(sandbox(), words);
  }

  void read_event(const nlohmann::json& event, Recorder& recorder) override {
    const std::string type = text_at(event, "type");
    if (type == "thread.started") {
      session_id = text_at(event, "thread_id");
    } else if (type == "turn.started") {
      recorder.count_step();
    } else if (type == "item.started" || type == "item.completed") {
      read_item(value_at(event, "item"), type == "item.completed", recorder);
    } else if (type == "error") {
      recorder.retry(0, error_of(event));
    } else if (type == "turn.failed") {
      recorder.fail(0, error_of(value_at(event, "error")));
    } else if (type == "turn.completed") {
      is_complete_ = true;
      const nlohmann::json& usage = value_at(event, "usage");
      recorder.answer.usage =
          usage_since_last({count_at(usage, "input_tokens"), count_at(usage, "cached_input_tokens"),
                            count_at(usage, "output_tokens")});
    }
  }

  bool conclude(const sandbox::Result& /*result*/, Recorder& /*recorder*/) override { return is_complete_; }

  bool invokes(std::string_view message, const PlacedSkill& skill) const override {
    static const Regex mention(R"(\$([\w:-]+))");
    return std::ranges::any_of(mention.find_all(message),
                               [&](const Match& match) { return match.groups[0].in(message) == skill.name; });
  }

 private:
  // An item of the type `error` is only a warning. No event marks a call of the model, but one follows
  // whenever the last tool has returned.
  void read_item(const nlohmann::json& item, bool is_completed, Recorder& recorder) {
    if (is_completed && text_at(item, "type") == "agent_message") recorder.say(text_at(item, "text"));
    std::optional<ToolItem> tool = tool_of(item);
    if (!tool) return;
    // Each run numbers its items afresh.
    const std::string id = formatted("{}.{}", runs_, text_at(item, "id"));
    if (running_.insert(id).second) recorder.call(id, std::move(tool->name), as_text(tool->arguments));
    if (!is_completed) return;
    recorder.return_from(id, tool->result, is_one_of(text_at(item, "status"), {"failed", "declined"}));
    running_.erase(id);
    if (running_.empty()) recorder.count_step();
  }

  const Codex& codex_;
  size_t runs_ = 0;
  bool is_complete_ = false;
  std::set<std::string> running_;
};

std::unique_ptr<Conversation> Codex::begin(sandbox::Sandbox& sandbox, const Setup& setup) const {
  return std::make_unique<CodexSession>(*this, sandbox, setup);
}

}  // namespace

std::unique_ptr<Engine> open_codex(const EngineSettings& settings) {
  return std::make_unique<Codex>(settings);
}

}  // namespace hone::agent
