#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// Which model is meant, where it is, and which key may go there.
namespace hone::model {

enum class Protocol : uint8_t { ollama, openai, anthropic };

// Any part may be empty.
struct Choice {
  std::string provider;  // ollama, openai, anthropic, or any other name for an OpenAI-style service.
  std::string name;
  std::string base_url;  // From a flag, so the user's own.
  std::string key;       // The same.
  // From a suite or a repository. It gets a key only if the user's own settings name the same origin.
  std::string suggested_url;
};

struct Endpoint {
  std::string provider;
  Protocol protocol = Protocol::openai;
  std::string name;
  std::string base_url;  // With no slash at its end. OpenAI's has /v1 in it, and the others' have not.
  std::string key;
  // It is the provider's own address. Otherwise an outside agent's login must be kept from it.
  bool is_default_url = false;
  bool is_suggested_url = false;  // Only a suite or a repository names it.
  std::string key_hint;           // How to give it a key, for when it asks for one.

  std::string label() const { return provider + "/" + name; }
};

// As in OPENAI_API_KEY.
std::string provider_variable(std::string_view provider, std::string_view suffix);

// Reads PROVIDER/NAME. A name with no known provider before it is one of Ollama's, as is hf.co/user/model.
Choice parse_choice(std::string_view text);

// Takes the address from the choice, PROVIDER_BASE_URL (OLLAMA_HOST for Ollama) or the user's settings, and
// the key from the choice, PROVIDER_API_KEY or ~/.skilled/credentials.yaml. Throws if it has no address.
Endpoint resolve_endpoint(const Choice& choice);

}  // namespace hone::model
