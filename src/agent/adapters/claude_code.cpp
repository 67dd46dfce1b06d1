#include "agent/adapters/adapters.hpp"
#include "agent/adapters/message_stream.hpp"
#include "agent/adapters/users_setup.hpp"
#include "sandbox/output.hpp"
#include "skill/skill.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/regex.hpp"

namespace hone::agent {
namespace {

constexpr Product product = {.title = "Claude Code",
                             .program = "claude",
                             .package = "@anthropic-ai/claude-code",
                             .skills_folder = ".claude/skills",
                             .how_to_log_in = "run `claude` and log in"};

// Those that lead to a model: a gateway's token, a cloud provider, the names of models there.
constexpr std::string_view access_variables = "^(ANTHROPIC_|CLAUDE_CODE_(OAUTH_TOKEN$|USE_|SKIP_.*_AUTH$))";
constexpr std::string_view cloud_variables = "^(AWS_|CLOUD_ML_|VERTEX_)";
constexpr std::string_view usual_tools =
    "Skill,Bash,Read,Write,Edit,Glob,Grep,NotebookEdit,WebFetch,WebSearch,Agent,Task,Monitor";

// The helper is the user's own command, and needs their home, so it runs outside the sandbox.
std::string key_from_helper(const std::string& helper) {
  const sandbox::Result result =
      sandbox::run_as({.deadline = deadline_in(std::chrono::minutes(1))},
                      {.arguments = {"/bin/sh", "-c", helper}, .folder = home_folder()});
  if (result.exit_code == 0 && !trim(result.output).empty()) return std::string(trim(result.output));
  throw Error(ErrorCode::usage, "the `apiKeyHelper` of your Claude Code settings gave no key",
              "run it yourself to see why, or set ANTHROPIC_API_KEY");
}

// As in Claude Code, the settings outrank the environment.
sandbox::Variables users_access(const nlohmann::json& settings) {
  const Regex wanted(formatted("{}|{}", access_variables, cloud_variables));
  sandbox::Variables variables = variables_in(value_at(settings, "env"));
  std::erase_if(variables, [&](const auto& entry) { return !wanted.matches(entry.first); });
  variables.merge(users_variables(access_variables));
  return variables;
}

uint64_t expiry_of(const nlohmann::json& login) {
  return count_at(value_at(login, "claudeAiOauth"), "expiresAt") / 1000;
}

class ClaudeCode : public Adapter {
 public:
  explicit ClaudeCode(const EngineSettings& settings)
      : Adapter(product, settings, resolve_access(settings, "anthropic")) {
    const Path folder = users_folder("CLAUDE_CONFIG_DIR", ".claude");
    const nlohmann::json users_settings = read_users_json(folder / "settings.json");
    const model::Endpoint& endpoint = access().endpoint;
    sandbox::Variables variables;
    if (!access().is_steered && endpoint.provider == "anthropic") variables = users_access(users_settings);
    if (!endpoint.is_default_url || !variables.contains("ANTHROPIC_BASE_URL"))
      variables["ANTHROPIC_BASE_URL"] = access().bare_url();
    base_url_ = variables["ANTHROPIC_BASE_URL"];
    if (!access().uses_own_login) {
      variables["ANTHROPIC_API_KEY"] = access().key_or_placeholder();
    } else if (const std::string helper = text_at(users_settings, "apiKeyHelper"); !helper.empty()) {
      variables["ANTHROPIC_API_KEY"] = variables["ANTHROPIC_AUTH_TOKEN"] = key_from_helper(helper);
    } else if (!variables.contains("ANTHROPIC_API_KEY") && !variables.contains("ANTHROPIC_AUTH_TOKEN") &&
               !variables.contains("CLAUDE_CODE_OAUTH_TOKEN")) {
      share_login({folder / ".credentials.json", ".claude/.credentials.json", expiry_of});
    }
    // With no sandbox the login is a link, which a refresh would replace, and the new token be lost.
    if (login() && !is_contained()) variables["CLAUDE_SECURESTORAGE_CONFIG_DIR"] = folder;
    // Without it, root may not skip the questions about permission.
    if (is_contained()) variables["IS_SANDBOX"] = "1";
    variables.insert({{"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"}, {"DISABLE_AUTOUPDATER", "1"}});
    set_variables(variables);
  }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override;

  // These outrank a workspace's own, which could otherwise send the key to another address.
  Json pinned_settings() const {
    return {{"disableAllHooks", true}, {"env", {{"ANTHROPIC_BASE_URL", base_url_}}}};
  }

 private:
  std::string base_url_;
};

class ClaudeSession : public MessageStream {
 public:
  ClaudeSession(const ClaudeCode& claude, sandbox::Sandbox& sandbox, const Setup& setup)
      : MessageStream(claude, sandbox, setup), claude_(claude) {}

 protected:
  sandbox::Command prepare() override {
    Words words = permission_flags();
    words.insert(words.end(),
                 {"--print", "--output-format=stream-json", "--verbose", "--setting-sources=project",
                  "--strict-mcp-config",
                  "--settings=" + put_in_home(".hone/settings.json", wire_text(claude_.pinned_settings()))});
    if (!setup().servers.empty()) words.push_back("--mcp-config=" + put_mcp_config());
    if (const std::string& model = claude_.access().endpoint.name; !model.empty())
      words.push_back("--model=" + model);
    if (setup().most_steps > 0) words.push_back(formatted("--max-turns={}", setup().most_steps));
    if (!session_id.empty()) words.push_back("--resume=" + session_id);
    return claude_.command(sandbox(), words);
  }

  // The list has a skill by its folder's name, unless it is kept from the user's menu.
  void read_start(const nlohmann::json& event, Recorder& recorder) override {
    MessageStream::read_start(event, recorder);
    if (!event.contains("skills") || setup().is_talk_only) return;
    const std::vector<std::string> loaded = texts_at(event, "skills");
    for (const PlacedSkill& placed : setup().skills) {
      if (is_one_of(base_name(placed.folder), loaded) || is_one_of(placed.name, loaded)) continue;
      const bool is_in_place =
          parent_of(placed.folder) == path_in(sandbox().workspace(), product.skills_folder);
      if (is_in_place &&
          parse_skill({.folder = placed.folder}, placed.source).field("user-invocable") == nullptr)
        recorder.end(Ending::failed, formatted("did not load the skill `{}`", placed.name),
                     "`hone lint` may say why");
    }
  }

  // `usage` is of this run, but leaves out sub-agents. `modelUsage` and the cost have them, but are of the
  // whole session, except in older versions.
  void read_totals(const nlohmann::json& event, Answer& answer) override {
    model::Usage totals;
    for (const nlohmann::json& used : value_at(event, "modelUsage")) {
      const uint64_t cached = count_at(used, "cacheReadInputTokens");
      totals += {count_at(used, "inputTokens") + count_at(used, "cacheCreationInputTokens") + cached, cached,
                 count_at(used, "outputTokens")};
    }
    const model::Usage own = anthropic_usage(value_at(event, "usage"));
    const model::Usage added = usage_since_last(totals);
    const double cost = number_at(event, "total_cost_usd");
    const double earlier_cost = std::exchange(cost_, cost);
    const bool is_of_session = added.total() >= own.total() && cost >= earlier_cost;
    // Work in the background brings a further result.
    answer.usage = answer.usage.value_or(model::Usage());
    *answer.usage += is_of_session ? added : std::ranges::max(own, totals, {}, &model::Usage::total);
    answer.cost = answer.cost.value_or(0) + cost - (is_of_session ? earlier_cost : 0);
  }

 private:
  Words permission_flags() const {
    if (setup().is_talk_only) return {"--tools="};
    if (claude_.is_contained()) return {"--permission-mode=bypassPermissions"};
    std::string allowed(usual_tools);
    for (const McpServer& server : setup().servers) allowed += ",mcp__" + server.name;
    return {"--permission-mode=dontAsk", "--allowedTools=" + allowed};
  }

  const ClaudeCode& claude_;
  double cost_ = 0;
};

std::unique_ptr<Conversation> ClaudeCode::begin(sandbox::Sandbox& sandbox, const Setup& setup) const {
  return std::make_unique<ClaudeSession>(*this, sandbox, setup);
}

}  // namespace

std::unique_ptr<Engine> open_claude_code(const EngineSettings& settings) {
  return std::make_unique<ClaudeCode>(settings);
}

}  // namespace hone::agent
