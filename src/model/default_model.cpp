#include "model/default_model.hpp"

#include "model/ollama_library.hpp"
#include "model/user_settings.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace hone::model {

Endpoint resolve_or_default(Choice choice) {
  if (choice.name.empty()) {
    const std::string_view setting =
        variable("HONE_MODEL").empty() ? std::string_view(user_settings().model) : variable("HONE_MODEL");
    const Choice preferred = parse_choice(trim(setting));
    if (choice.provider.empty() || choice.provider == preferred.provider) {
      choice.provider = preferred.provider;
      choice.name = preferred.name;
    }
  }
  Endpoint endpoint = resolve_endpoint(choice);
  if (endpoint.name.empty() && endpoint.protocol == Protocol::ollama)
    endpoint.name = choose_local_model(endpoint).name;
  return endpoint;
}

}  // namespace hone::model
