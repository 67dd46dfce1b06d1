#pragma once

#include "model/model.hpp"
#include "support/json.hpp"

// For this folder alone.
namespace hone::model {

std::unique_ptr<Model> open_ollama(const Endpoint& endpoint);
std::unique_ptr<Model> open_openai(const Endpoint& endpoint);
std::unique_ptr<Model> open_anthropic(const Endpoint& endpoint);

// As OpenAI takes them, and Ollama after it.
Json chat_messages(const Request& request);
Json function_tools(std::span<const Tool> tools);

}  // namespace hone::model
