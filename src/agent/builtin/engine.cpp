#include "agent/builtin/engine.hpp"

#include "agent/builtin/loop.hpp"
#include "model/default_model.hpp"
#include "skill/agents.hpp"
#include "version.hpp"

namespace hone::agent {
namespace {

class BuiltinEngine : public Engine {
 public:
  // A missing key is an error now, rather than in each conversation.
  explicit BuiltinEngine(BuiltinOptions options) : options_(std::move(options)) {
    model::open_model(options_.endpoint);
  }

  std::string skills_folder() const override { return std::string(shared_skills_folder); }
  std::string make_ready(sandbox::Sandbox& /*sandbox*/, Deadline /*deadline*/) const override {
    return hone_version;
  }
  std::vector<std::string> secrets() const override { return {options_.endpoint.key}; }

  std::unique_ptr<Conversation> begin(sandbox::Sandbox& sandbox, const Setup& setup) const override {
    return std::make_unique<Loop>(options_, setup,
                                  setup.is_talk_only || !options_.has_tools ? nullptr : &sandbox);
  }

 private:
  BuiltinOptions options_;
};

}  // namespace

std::unique_ptr<Engine> open_builtin_engine(const BuiltinOptions& options) {
  return std::make_unique<BuiltinEngine>(options);
}

std::unique_ptr<Engine> open_builtin_engine(const EngineSettings& settings) {
  const auto tools = settings.kwargs.find("tools");
  return open_builtin_engine(
      BuiltinOptions{.endpoint = model::resolve_or_default(settings.model),
                     .has_tools = tools == settings.kwargs.end() || tools->second != "false"});
}

std::unique_ptr<Conversation> begin_plain_conversation(const BuiltinOptions& options) {
  return std::make_unique<Loop>(options, Setup(), nullptr);
}

}  // namespace hone::agent
