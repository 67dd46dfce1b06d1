#include "model/model.hpp"

#include "model/protocols.hpp"
#include "support/format.hpp"

namespace hone::model {

std::unique_ptr<Model> open_model(const Endpoint& endpoint) {
  if (endpoint.name.empty()) {
    throw Failure(Failure::Kind::lasting, formatted("no model of {} is named", endpoint.provider),
                  formatted("pass --model {}/NAME", endpoint.provider));
  }
  if (endpoint.protocol == Protocol::ollama) return open_ollama(endpoint);
  if (endpoint.is_default_url && endpoint.key.empty())
    throw Failure(Failure::Kind::lasting, formatted("{} needs a key", endpoint.label()), endpoint.key_hint);
  return endpoint.protocol == Protocol::openai ? open_openai(endpoint) : open_anthropic(endpoint);
}

}  // namespace hone::model
