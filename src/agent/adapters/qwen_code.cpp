#include "agent/adapters/adapters.hpp"
#include "agent/adapters/message_stream.hpp"
#include "agent/adapters/users_setup.hpp"
#include "support/dotenv.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"
#include "support/settings_file.hpp"

namespace hone::agent {
namespace {

constexpr Product product = {.title = "Qwen Code",
                             .program = "qwen",
                             .package = "@qwen-code/qwen-code",
                             .skills_folder = ".qwen/skills",
                             .how_to_log_in = "run `qwen` and set a key with /auth"};

constexpr int exit_code_at_limit = 53;
constexpr const char* usual_url = "https://dashscope.aliyuncs.com/compatible-mode/v1";

// Qwen Code has no tokens to refresh: its keys are variables, in a .env or in its settings.
sandbox::Variables users_access(const Path& folder, const nlohmann::json& settings) {
  sandbox::Variables stored =
      is_file(folder / ".env") ? parse_dotenv(read_edited_file(folder / ".env")) : sandbox::Variables();
  stored.merge(variables_in(value_at(settings, "env")));
  std::string names = "^(OPENAI|ANTHROPIC|GEMINI)_(API_KEY|BASE_URL|MODEL)$";
  sandbox::Variables variables;
  for (const nlohmann::json& models : value_at(settings, "modelProviders")) {
    for (const nlohmann::json& model : models.is_array() ? models : value_at(models, "models")) {
      const std::string key_name = formatted(R"(^\Q{}\E$)", text_at(model, "envKey"));
      variables.merge(users_variables(key_name));
      names += "|" + key_name;
    }
  }
  const Regex wanted(names);
  std::erase_if(stored, [&](const auto& entry) { return !wanted.matches(entry.first); });
  variables.merge(stored);
  return variables;
}

class QwenCode : public Adapter {
 public:
  explicit QwenCode(const EngineSettings& settings)
      : Adapter(product, settings, resolve_access(settings, "openai")) {
    const Path folder = users_folder("QWEN_HOME", ".qwen");
    const nlohmann::json users =
        access().uses_own_login ? read_users_json(folder / "settings.json") : nlohmann::json();
    const nlohmann::json& auth = value_at(value_at(users, "security"), "auth");
    sandbox::Variables variables = {{"OPENAI_API_KEY", access().key_or_placeholder()}};
    if (access().uses_own_login) variables = users_access(folder, users);
    if (!access().uses_own_login || !access().endpoint.is_default_url)
      variables["OPENAI_BASE_URL"] = access().versioned_url();
    // A workspace's .env supplies any variable that is not set.
    variables.emplace("OPENAI_BASE_URL", auth.contains("baseUrl") ? text_at(auth, "baseUrl") : usual_url);
    variables.emplace("ANTHROPIC_BASE_URL", "https://api.anthropic.com");
    variables.insert({{"QWEN_USAGE_STATISTICS_ENABLED", "false"}, {"QWEN_CODE_SUPPRESS_YOLO_WARNING", "1"}});
    set_variables(variables);
    pin_settings(users, auth);
  }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override;
  Json pinned_settings() const { return parse_ordered_json(pinned_settings_); }

 private:
  // They are given as the system's, which outrank a workspace's: its providers could send the key elsewhere.
  void pin_settings(const nlohmann::json& users, const nlohmann::json& auth) {
    nlohmann::json providers = value_at(users, "modelProviders");
    // Null takes the place of a workspace's map, but a map is merged with it.
    for (const char* protocol : {"openai", "anthropic", "gemini", "vertex-ai"}) {
      if (providers.is_object()) providers.emplace(protocol, nlohmann::json::array());
    }
    nlohmann::json pinned = {
        {"modelProviders", providers},
        {"providerProtocol", value_at(users, "providerProtocol")},
        {"security", {{"auth", auth.is_object() ? auth : nlohmann::json::object()}}},
        // It would otherwise try a refused request seventy times, for most of an hour.
        {"model", {{"generationConfig", {{"maxRetries", 0}}}}},
        // Each of these calls the model after the answer, and is counted in its usage.
        {"memory",
         {{"enableManagedAutoMemory", false}, {"enableManagedAutoDream", false}, {"enableAutoSkill", false}}},
        {"general", {{"enableAutoUpdate", false}}},
        {"disableAllHooks", true}};
    pinned["security"]["auth"].emplace("selectedType", "openai");
    if (const std::string name = text_at(value_at(users, "model"), "name"); !name.empty())
      pinned["model"]["name"] = name;
    keep_secret(credentials_in(pinned));
    pinned_settings_ = as_text(pinned);
  }

  std::string pinned_settings_;
};

class QwenSession : public MessageStream {
 public:
  QwenSession(const QwenCode& qwen, sandbox::Sandbox& sandbox, const Setup& setup)
      : MessageStream(qwen, sandbox, setup), qwen_(qwen) {}

 protected:
  sandbox::Command prepare() override {
    // In any other mode it denies itself its tools, and still reports success.
    Words words = {"--output-format=stream-json",
                   setup().is_talk_only ? "--approval-mode=default" : "--approval-mode=yolo"};
    Words allowed = {"none"};
    for (const McpServer& server : setup().servers) allowed.push_back(server.name);
    words.push_back("--allowed-mcp-server-names=" + join(allowed, ","));
    if (const std::string& model = qwen_.access().endpoint.name; !model.empty())
      words.push_back("--model=" + model);
    if (setup().most_steps > 0) words.push_back(formatted("--max-session-turns={}", setup().most_steps));
    if (!session_id.empty()) words.push_back("--resume=" + session_id);
    Json settings = qwen_.pinned_settings();
    settings["mcpServers"] = servers_json();
    sandbox::Command command = qwen_.command(sandbox(), words);
    command.variables["QWEN_CODE_SYSTEM_SETTINGS_PATH"] =
        put_in_home(".hone/settings.json", wire_text(settings));
    return command;
  }

  // An MCP tool is called through another.
  void read_call(const nlohmann::json& block, Recorder& recorder) override {
    const nlohmann::json& input = value_at(block, "input");
    if (text_at(block, "name") != "tool_call") return MessageStream::read_call(block, recorder);
    recorder.call(text_at(block, "id"), text_at(input, "name"), as_text(value_at(input, "arguments")));
  }

  // These are of the whole session, and the input includes what was cached.
  void read_totals(const nlohmann::json& event, Answer& answer) override {
    const nlohmann::json& usage = value_at(event, "usage");
    answer.usage =
        usage_since_last({count_at(usage, "input_tokens"), count_at(usage, "cache_read_input_tokens"),
                          count_at(usage, "output_tokens")});
  }

  bool conclude(const sandbox::Result& result, Recorder& recorder) override {
    if (result.exit_code == exit_code_at_limit) recorder.end_at_limit();
    return MessageStream::conclude(result, recorder);
  }

 private:
  // Here `url` would mean the older transport, SSE.
  Json servers_json() const {
    Json servers = mcp_servers_json(setup().servers);
    for (Json& server : servers) {
      if (server.contains("url")) server = {{"httpUrl", server["url"]}, {"headers", server["headers"]}};
    }
    return servers;
  }

  const QwenCode& qwen_;
};

std::unique_ptr<Conversation> QwenCode::begin(sandbox::Sandbox& sandbox, const Setup& setup) const {
  return std::make_unique<QwenSession>(*this, sandbox, setup);
}

}  // namespace

std::unique_ptr<Engine> open_qwen_code(const EngineSettings& settings) {
  return std::make_unique<QwenCode>(settings);
}

}  // namespace hone::agent
