// Qoder runs only with an account, so its events have never been seen. Its flags are Claude Code's, and this
// takes its events to be so too.
#include "agent/adapters/adapters.hpp"
#include "agent/adapters/message_stream.hpp"
#include "agent/adapters/users_setup.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"

namespace hone::agent {
namespace {

constexpr Product product = {.title = "Qoder",
                             .program = "qodercli",
                             .package = "@qoder-ai/qodercli",
                             .skills_folder = ".qoder/skills",
                             .how_to_log_in = "set QODER_PERSONAL_ACCESS_TOKEN"};

class QoderSession : public MessageStream {
 public:
  QoderSession(const Adapter& qoder, sandbox::Sandbox& sandbox, const Setup& setup)
      : MessageStream(qoder, sandbox, setup) {}

 protected:
  sandbox::Command prepare() override {
    Words words = {
        "--print", "--output-format=stream-json", "--strict-mcp-config",
        setup().is_talk_only ? "--permission-mode=dont_ask" : "--permission-mode=bypass_permissions"};
    if (!setup().servers.empty()) words.push_back("--mcp-config=" + put_mcp_config());
    if (const std::string& model = adapter().access().endpoint.name; !model.empty())
      words.push_back("--model=" + model);
    if (!session_id.empty()) words.push_back("--resume=" + session_id);
    return adapter().command(sandbox(), words);
  }

  // It has no flag to limit its steps.
  void read_call(const nlohmann::json& block, Recorder& recorder) override {
    recorder.count_step();
    MessageStream::read_call(block, recorder);
  }
};

class Qoder : public Adapter {
 public:
  explicit Qoder(const EngineSettings& settings)
      : Adapter(product, settings, access_through_agent(settings)) {
    if (const auto edition = settings.kwargs.find("edition");
        edition != settings.kwargs.end() && edition->second != "global")
      throw Error(ErrorCode::usage, "hone can drive only the global edition of Qoder",
                  "remove `kwargs.edition`");
    if (access().uses_own_login) set_variables(users_variables("^QODER_PERSONAL_ACCESS_TOKEN$"));
    if (const std::string& key = access().endpoint.key; !key.empty())
      set_variables({{"QODER_PERSONAL_ACCESS_TOKEN", key}});
  }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override {
    return std::make_unique<QoderSession>(*this, sandbox, setup);
  }

  std::vector<std::string> caveats() const override {
    std::vector<std::string> all = Adapter::caveats();
    all.emplace_back("The Qoder adapter is unverified: it has never been run with an account.");
    return all;
  }
};

}  // namespace

std::unique_ptr<Engine> open_qoder(const EngineSettings& settings) {
  return std::make_unique<Qoder>(settings);
}

}  // namespace hone::agent
