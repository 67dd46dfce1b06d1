#include "agent/adapters/adapters.hpp"
#include "agent/adapters/session.hpp"
#include "agent/adapters/users_setup.hpp"

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

constexpr Product product = {.title = "OpenCode",
                             .program = "opencode",
                             .package = "opencode-ai",
                             .skills_folder = ".opencode/skills",
                             .how_to_log_in = "run `opencode auth login`"};

nlohmann::json users_settings() {
  nlohmann::json merged = nlohmann::json::object();
  for (const char* name : {"config.json", "opencode.json", "opencode.jsonc"}) {
    const nlohmann::json settings =
        read_users_json(users_folder("XDG_CONFIG_HOME", ".config") / "opencode" / name);
    if (settings.is_object()) merged.merge_patch(settings);
  }
  return merged;
}

// OpenCode has no provider of its own. A model is PROVIDER/NAME, and by default the user's.
Access access_for(EngineSettings settings) {
  model::Choice& choice = settings.model;
  if (choice.name.empty() && choice.provider.empty()) choice.name = text_at(users_settings(), "model");
  if (const size_t slash = choice.name.find('/'); choice.provider.empty() && slash != std::string::npos) {
    choice.provider = choice.name.substr(0, slash);
    choice.name.erase(0, slash + 1);
  }
  if (choice.provider.empty() || choice.name.empty()) {
    throw Error(ErrorCode::usage, "OpenCode needs a provider and a model",
                "pass --provider and --model, or set `model` in your opencode.json");
  }
  const bool has_address = !choice.base_url.empty() || !choice.suggested_url.empty() ||
                           model::parse_choice(choice.provider + "/").provider == lower_case(choice.provider);
  return has_address ? resolve_access(settings, choice.provider) : access_through_agent(settings);
}

// Those that settings refer to as {env:NAME}.
sandbox::Variables variables_named_in(const std::string& settings) {
  sandbox::Variables variables;
  for (const Match& match : Regex(R"(\{env:(\w+)\})").find_all(settings))
    variables.merge(users_variables(formatted("^{}$", match.groups[0].in(settings))));
  return variables;
}

Json servers_json(std::span<const McpServer> servers) {
  Json all = Json::object();
  for (const McpServer& server : servers) {
    all[server.name] =
        server.command.empty()
            ? Json{{"type", "remote"}, {"url", server.url}, {"headers", server.headers}, {"oauth", false}}
            : Json{{"type", "local"}, {"command", server.command}, {"environment", server.variables}};
  }
  return all;
}

class OpenCode : public Adapter {
 public:
  explicit OpenCode(const EngineSettings& settings) : Adapter(product, settings, access_for(settings)) {
    const model::Endpoint& endpoint = access().endpoint;
    // Its own `openai` speaks only the Responses API, which few other servers have.
    provider_id_ =
        endpoint.provider == "openai" && !endpoint.is_default_url ? "openai-compatible" : endpoint.provider;
    const nlohmann::json provider = provider_settings();
    keep_secret(credentials_in(provider));
    provider_ = as_text(provider);
    if (!access().is_steered) set_variables(variables_named_in(provider_));
    set_variables(
        {{"OPENCODE_DISABLE_AUTOUPDATE", "1"},
         {"OPENCODE_DISABLE_LSP_DOWNLOAD", "1"},
         // A workspace's settings could send the key elsewhere, and packages are installed beside them.
         {"OPENCODE_DISABLE_PROJECT_CONFIG", "1"}});
    if (!access().uses_own_login) return;
    share_login({users_folder("XDG_DATA_HOME", ".local/share") / "opencode/auth.json",
                 ".local/share/opencode/auth.json", [id = provider_id_](const nlohmann::json& logins) {
                   return count_at(value_at(logins, id), "expires") / 1000;
                 }});
  }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override;

  std::string model() const { return provider_id_ + "/" + access().endpoint.name; }

  // What is of use in a workspace's own set-up is named here, since that is not read.
  Json settings_for(const Setup& setup, const std::string& workspace) const {
    return {{"share", "disabled"},
            {"snapshot", false},
            {"permission", setup.is_talk_only ? "deny" : "allow"},
            {"instructions", Words{path_in(workspace, "AGENTS.md")}},
            {"skills", {{"paths", Words{path_in(workspace, product.skills_folder)}}}},
            {"provider", {{provider_id_, parse_ordered_json(provider_)}}},
            {"mcp", servers_json(setup.servers)}};
  }

 private:
  nlohmann::json provider_settings() const {
    const model::Endpoint& endpoint = access().endpoint;
    nlohmann::json provider = {{"models", {{endpoint.name, nlohmann::json::object()}}}};
    if (!endpoint.is_default_url || endpoint.protocol == model::Protocol::ollama) {
      provider["npm"] =
          endpoint.protocol == model::Protocol::anthropic ? "@ai-sdk/anthropic" : "@ai-sdk/openai-compatible";
      provider["options"]["baseURL"] = access().versioned_url();
    }
    if (const nlohmann::json users = value_at(value_at(users_settings(), "provider"), provider_id_);
        users.is_object() && endpoint.is_default_url && !access().is_steered) {
      provider.merge_patch(users);
    }
    if (!access().uses_own_login) provider["options"]["apiKey"] = access().key_or_placeholder();
    return provider;
  }

  std::string provider_id_;
  std::string provider_;  // Its settings, as JSON.
};

class OpenCodeSession : public Session {
 public:
  OpenCodeSession(const OpenCode& opencode, sandbox::Sandbox& sandbox, const Setup& setup)
      : Session(opencode, sandbox, setup), opencode_(opencode) {}

 protected:
  sandbox::Command prepare() override {
    last_reason_.clear();
    unexplained_error_.clear();
    // A title saves a call of the model. Retries, dead MCP servers and the causes of errors show only in the
    // log.
    Words words = {"run",
                   "--format=json",
                   "--auto",
                   "--title=hone",
                   "--print-logs",
                   "--log-level=WARN",
                   "--model=" + opencode_.model()};
    if (!session_id.empty()) words.push_back("--session=" + session_id);
    sandbox::Command command = opencode_.command(sandbox(), words);
    command.variables["OPENCODE_CONFIG"] =
        put_in_home(".hone/opencode.json", wire_text(opencode_.settings_for(setup(), sandbox().workspace())));
    return command;
  }

  void read_event(const nlohmann::json& event, Recorder& recorder) override {
    if (session_id.empty()) session_id = text_at(event, "sessionID");
    const std::string type = text_at(event, "type");
    const nlohmann::json& part = value_at(event, "part");
    if (type == "step_start") recorder.count_step();
    if (type == "text") recorder.say(text_at(part, "text"));
    if (type == "tool_use") read_tool(part, recorder);
    if (type == "step_finish") read_step(part, recorder.answer);
    if (type == "error") read_error(value_at(event, "error"), recorder);
  }

  void read_error_line(std::string_view line, Recorder& recorder) override {
    static const Regex entry(
        R"re(level=ERROR .*?\bmessage=("stream error"|failed) .*?\berror(?:\.error)?=("(?:[^"\\]++|\\.)*+"))re");
    static const Regex dead_server(R"( message="server unavailable" key=("[^"]*"|\S+))");
    if (const std::optional<Match> match = dead_server.find(line))
      return recorder.lack_server(match->groups[0].in(line));
    const std::optional<Match> match = entry.find(line);
    if (!match) return;
    const std::string error = as_text(parse_json(match->groups[1].in(line)));
    return match->groups[0].in(line) == "failed" ? recorder.fail(0, error) : recorder.retry(0, error);
  }

  // It has no closing event.
  bool conclude(const sandbox::Result& /*result*/, Recorder& recorder) override {
    if (!unexplained_error_.empty()) recorder.fail(0, unexplained_error_);
    if (last_reason_ == "length") recorder.end(Ending::failed, "was cut off by the model's limit on tokens");
    return last_reason_ == "stop";
  }

 private:
  // It calls an MCP tool SERVER_TOOL, with `_` for any unusual character.
  std::string tool_name(const std::string& name) const {
    const McpServer* owner = nullptr;
    for (const McpServer& server : setup().servers) {
      std::string prefix = server.name + "_";
      std::ranges::replace_if(prefix, [](char byte) { return !is_alphanumeric(byte) && byte != '-'; }, '_');
      if (name.starts_with(prefix) && (owner == nullptr || server.name.size() > owner->name.size()))
        owner = &server;
    }
    return owner == nullptr ? name
                            : formatted("mcp__{}__{}", owner->name, name.substr(owner->name.size() + 1));
  }

  void read_tool(const nlohmann::json& part, Recorder& recorder) const {
    const nlohmann::json& state = value_at(part, "state");
    const std::string name = text_at(part, "tool");
    const std::string error = text_at(state, "error");
    // A command that fails is still "completed".
    const bool is_error = text_at(state, "status") == "error" || name == "invalid" ||
                          number_at(value_at(state, "metadata"), "exit") != 0;
    recorder.call(text_at(part, "callID"), tool_name(name), as_text(value_at(state, "input")));
    recorder.return_from(text_at(part, "callID"), text_at(state, "output") + error, is_error);
    if (name == "skill" && contains(error, "ripgrep"))
      recorder.end(Ending::fatal, "can load no skill without ripgrep", "put `rg` on PATH");
  }

  void read_step(const nlohmann::json& part, Answer& answer) {
    last_reason_ = text_at(part, "reason");
    const nlohmann::json& tokens = value_at(part, "tokens");
    const nlohmann::json& cache = value_at(tokens, "cache");
    answer.usage = answer.usage.value_or(model::Usage());
    *answer.usage += {.input = count_at(tokens, "input") + count_at(cache, "read") + count_at(cache, "write"),
                      .cached = count_at(cache, "read"),
                      .output = count_at(tokens, "output") + count_at(tokens, "reasoning")};
    // A model with no known price costs 0.
    if (const double cost = number_at(part, "cost"); cost > 0) answer.cost = answer.cost.value_or(0) + cost;
  }

  void read_error(const nlohmann::json& error, Recorder& recorder) {
    const nlohmann::json& data = value_at(error, "data");
    const std::string message = formatted("{}: {}", text_at(error, "name"), text_at(data, "message"));
    if (data.contains("ref")) {
      unexplained_error_ = message;
    } else {
      recorder.fail(count_at(data, "statusCode"), message);
    }
  }

  const OpenCode& opencode_;
  std::string last_reason_;
  std::string unexplained_error_;  // The log should have its cause.
};

std::unique_ptr<Conversation> OpenCode::begin(sandbox::Sandbox& sandbox, const Setup& setup) const {
  return std::make_unique<OpenCodeSession>(*this, sandbox, setup);
}

}  // namespace

std::unique_ptr<Engine> open_opencode(const EngineSettings& settings) {
  return std::make_unique<OpenCode>(settings);
}

}  // namespace hone::agent
