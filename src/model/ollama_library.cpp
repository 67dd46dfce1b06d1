#include "model/ollama_library.hpp"

#include "support/format.hpp"
#include "support/json_fields.hpp"
#include "support/text.hpp"

namespace hone::model {
namespace {

bool is_remote(const nlohmann::json& model, std::string_view name) {
  return !text_at(model, "remote_host").empty() || name.ends_with(":cloud") || name.ends_with("-cloud");
}

OllamaModel show(Service& service, const std::string& name, Call call) {
  call.path = "/api/show";
  call.body = wire_text({{"model", name}});
  const nlohmann::json shown = service.read_event(service.call(call));
  const nlohmann::json& facts = value_at(shown, "model_info");
  const std::string architecture = text_at(facts, "general.architecture");
  // Before 0.6.4 there is no such list, and only its pooling marks an embedding model.
  const std::vector<std::string> capabilities = texts_at(shown, "capabilities");
  return {.name = name,
          .longest_window = count_at(facts, architecture + ".context_length"),
          .can_chat = capabilities.empty() ? !facts.contains(architecture + ".pooling_type")
                                           : is_one_of("completion", capabilities),
          .takes_tools = capabilities.empty() || is_one_of("tools", capabilities),
          .thinks = is_one_of("thinking", capabilities),
          .is_remote = is_remote(shown, name)};
}

// One model with damaged files must not keep the others from being used.
std::optional<OllamaModel> describe_if_sound(Service& service, const std::string& name, Deadline deadline) {
  try {
    return show(service, name, {.deadline = deadline, .is_retried = false});
  } catch (const Failure& failure) {
    if (failure.kind == Failure::Kind::timed_out) throw;
    return std::nullopt;
  }
}

}  // namespace

OllamaModel describe_model(Service& service, const std::string& name, Deadline deadline) {
  return show(service, name, {.deadline = deadline});
}

OllamaModel choose_local_model(const Endpoint& endpoint) {
  Service service(endpoint);
  const Deadline deadline = deadline_in(std::chrono::seconds(30));
  std::optional<OllamaModel> without_tools;
  const nlohmann::json listed = service.read_event(service.call({.path = "/api/tags", .deadline = deadline}));
  // Ollama lists the newest first. All that its own service offers is paid for.
  for (const nlohmann::json& entry : items_at(listed, "models")) {
    const std::string name = text_at(entry, "name");
    if (is_remote(entry, name) || contains(lower_case(endpoint.base_url), "ollama.com")) continue;
    std::optional<OllamaModel> model = describe_if_sound(service, name, deadline);
    if (!model || model->is_remote || !model->can_chat) continue;
    if (model->takes_tools) return *model;
    if (!without_tools) without_tools = std::move(model);
  }
  if (without_tools) return *without_tools;
  throw Failure(
      Failure::Kind::lasting, formatted("Ollama at {} has no local chat model", endpoint.base_url),
      "get one with `ollama pull qwen3:4b`, or choose another with --model openai/NAME or anthropic/NAME");
}

}  // namespace hone::model
