#include "agent/custom/engine.hpp"

#include "agent/custom/api_key.hpp"
#include "agent/custom/check.hpp"
#include "agent/custom/session_result.hpp"
#include "agent/diagnosis.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/secrets.hpp"

namespace hone::agent {
namespace {

using std::chrono::seconds;

std::string_view last_line(std::string_view text) {
  text = trim(text);
  return text.substr(text.rfind('\n') + 1);
}

// --engine-kwarg overrides the engine's own.
EngineSettings with_kwargs_merged(EngineSettings settings) {
  for (const auto& [name, value] : settings.kwargs) settings.custom->kwargs[name] = value;
  check_custom(*settings.custom);
  return settings;
}

class CustomEngine : public Engine {
 public:
  explicit CustomEngine(const EngineSettings& settings)
      : settings_(with_kwargs_merged(settings)),
        transport_(custom().is_http ? http_transport(custom()) : local_transport(settings_)) {}

  std::string skills_folder() const override { return ""; }
  bool can_resume() const override { return custom().is_stateful; }
  std::string make_ready(sandbox::Sandbox& /*sandbox*/, Deadline /*deadline*/) const override { return ""; }
  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override;

  std::vector<std::string> secrets() const override {
    std::vector<std::string> secrets = {settings_.model.key};
    for (const auto& [name, value] : settings_.granted) {
      if (names_secret(name)) secrets.push_back(value);
    }
    std::erase(secrets, "");
    return secrets;
  }

  const EngineSettings& settings() const { return settings_; }
  const CustomSettings& custom() const { return *settings_.custom; }
  const Transport& transport() const { return *transport_; }

 private:
  EngineSettings settings_;
  std::unique_ptr<Transport> transport_;
};

class CustomConversation : public Conversation {
 public:
  CustomConversation(const CustomEngine& engine, sandbox::Sandbox& sandbox, Setup setup)
      : engine_(engine), sandbox_(sandbox), setup_(std::move(setup)) {}

  Answer say(std::span<const std::string> messages, Deadline deadline, const Listener& listener) override {
    const CustomSettings& custom = engine_.custom();
    if (custom.timeout > seconds(0)) deadline = std::min(deadline, deadline_in(custom.timeout));
    Recorder recorder({.title = formatted("the engine `{}`", engine_.settings().name),
                       .login_hint = "give it a key with --api-key, or a variable with --env NAME"},
                      setup_, listener);
    Templates templates{.granted = engine_.settings().granted};
    const Exchange exchange{sandbox_, templates, deadline, recorder};
    try {
      fill(templates, messages, exchange);
      if (const std::optional<std::string> reply = engine_.transport().exchange(exchange))
        read(*reply, exchange);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::usage) throw;
      recorder.end(Ending::fatal, formatted("cannot be called: {}", error.what()), error.hint());
    }
    return std::move(recorder.answer);
  }

 private:
  Json input_of(const sandbox::Variables& values, const Json& messages, int64_t timeout) const {
    Json input;
    for (const char* name : {"case_id", "variant", "workspace", "model", "session_id"}) {
      if (!values.at(name).empty()) input[name] = values.at(name);
    }
    input["messages"] = messages;
    if (setup_.most_steps > 0) input["max_turns"] = setup_.most_steps;
    input["timeout_seconds"] = timeout;
    return input;
  }

  void fill(Templates& templates, std::span<const std::string> texts, const Exchange& exchange) const {
    const model::Choice& model = engine_.settings().model;
    const int64_t timeout = std::chrono::ceil<seconds>(time_until(exchange.deadline)).count();
    Json messages = Json::array();
    for (const std::string& text : texts) messages.push_back({{"role", "user"}, {"content", text}});
    sandbox::Variables& values = templates.values;
    values = {{"workspace", sandbox_.workspace()},
              {"prompt", join(texts, "\n\n")},
              {"session_id", session_id_},
              {"model", model.name.empty() ? "" : path_in(model.provider, model.name)},
              {"model_provider", model.provider},
              {"model_name", model.name},
              {"case_id", setup_.case_id},
              {"variant", setup_.variant},
              {"max_turns", std::to_string(setup_.most_steps)},
              {"timeout_seconds", std::to_string(timeout)}};
    values["messages"] = values["messages_json"] = wire_text(messages);
    values["session_input"] = values["session_input_json"] = wire_text(input_of(values, messages, timeout));
    fill_from_settings(templates, exchange);
  }

  // These are templates themselves. The key waits for the address, which may use a kwarg, and a kwarg the
  // key.
  void fill_from_settings(Templates& templates, const Exchange& exchange) const {
    const CustomSettings& custom = engine_.custom();
    const auto fill_kwargs = [&] {
      Json all = Json::object();
      for (const auto& [name, value] : custom.kwargs)
        all[name] = templates.values["kwargs." + name] = templates.expand(value);
      templates.values["kwargs"] = templates.values["kwargs_json"] = wire_text(all);
    };
    const auto fill_path = [&](const char* name, const std::string& given, std::string_view usual) {
      templates.values[name] = exchange.in_workspace(given.empty() ? usual : templates.expand(given));
    };
    templates.values["api_key"] = "";
    fill_kwargs();
    fill_path("input_file", custom.input_file, "inputs/messages.json");
    fill_path("output_file", custom.output_file, "outputs/session-result.json");
    templates.values["api_key"] = custom_api_key(engine_.settings(), templates);
    fill_kwargs();
  }

  void read(std::string_view reply, const Exchange& exchange) {
    Recorder& recorder = exchange.recorder;
    if (engine_.custom().answers_in_text) {
      recorder.say(std::string(trim(reply)));
    } else if (std::string id = read_session_result(reply, exchange, engine_.transport());
               engine_.can_resume()) {
      session_id_ = std::move(id);
    }
    if (recorder.answer.exit_code != 0) {
      const std::string_view cause = last_line(recorder.answer.errors);
      if (diagnose(0, cause) != Cause::other) recorder.fail(0, cause);
      recorder.end(Ending::failed, formatted("exited with {}{}{}", recorder.answer.exit_code,
                                             cause.empty() ? "" : ": ", shortened(cause, 400)));
    } else if (engine_.can_resume() && session_id_.empty()) {
      recorder.end(Ending::failed, "gave no `session_id`", "a stateful engine returns one with each result");
    }
  }

  const CustomEngine& engine_;
  sandbox::Sandbox& sandbox_;
  Setup setup_;
  std::string session_id_;
};

std::unique_ptr<Conversation> CustomEngine::begin(sandbox::Sandbox& sandbox, const Setup& setup) const {
  return std::make_unique<CustomConversation>(*this, sandbox, setup);
}

}  // namespace

std::unique_ptr<Engine> open_custom_engine(const EngineSettings& settings) {
  return std::make_unique<CustomEngine>(settings);
}

}  // namespace hone::agent
