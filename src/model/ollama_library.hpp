#pragma once

#include <optional>

#include "model/service.hpp"

// The models that an Ollama server has.
namespace hone::model {

struct OllamaModel {
  std::string name;
  uint64_t longest_window = 0;  // In tokens. Zero if it does not say.
  bool can_chat = true;
  bool takes_tools = true;
  bool thinks = false;
  bool is_remote = false;
};

OllamaModel describe_model(Service& service, const std::string& name, Deadline deadline);

// The newest of those that run on the server itself and take tools, else the newest that can chat. Throws a
// Failure that says how to get one.
OllamaModel choose_local_model(const Endpoint& endpoint);

}  // namespace hone::model
