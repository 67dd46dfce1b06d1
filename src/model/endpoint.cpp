#include "model/endpoint.hpp"

#include "model/user_settings.hpp"
#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "support/url.hpp"

namespace hone::model {
namespace {

struct Provider {
  std::string_view name;
  Protocol protocol;
  std::string_view url;
};

constexpr Provider providers[] = {{"ollama", Protocol::ollama, "http://127.0.0.1:11434"},
                                  {"openai", Protocol::openai, "https://api.openai.com/v1"},
                                  {"anthropic", Protocol::anthropic, "https://api.anthropic.com"}};

Provider provider_named(std::string_view name) {
  const auto* found = std::ranges::find(providers, name, &Provider::name);
  return found != std::end(providers) ? *found : Provider{name, Protocol::openai, ""};
}

std::string url_variable(std::string_view provider) {
  return provider == "ollama" ? "OLLAMA_HOST" : provider_variable(provider, "_BASE_URL");
}

std::string first_given(std::initializer_list<std::string_view> values) {
  const auto* found = std::ranges::find_if(values, [](auto value) { return !trim(value).empty(); });
  return found == values.end() ? "" : std::string(trim(*found));
}

// As Ollama reads OLLAMA_HOST, which is also where its server listens: "host", ":port" and "0.0.0.0" will do.
std::string ollama_url(std::string_view host) {
  if (host.size() > 1 && contains("\"'", host.substr(0, 1)) && host.back() == host.front())
    host = host.substr(1, host.size() - 2);
  const size_t scheme_end = host.find("://");
  const bool has_scheme = scheme_end != std::string_view::npos;
  const std::string_view scheme = has_scheme ? host.substr(0, scheme_end) : "http";
  if (has_scheme) host.remove_prefix(scheme_end + 3);
  if (!has_scheme && host == "ollama.com") return "https://ollama.com";
  const std::string_view path = host.substr(std::min(host.find('/'), host.size()));
  host.remove_suffix(path.size());
  const std::string_view login = host.substr(0, host.rfind('@') + 1);
  std::string address(host.substr(login.size()));
  if (std::ranges::count(address, ':') > 1 && !address.starts_with('[')) address = "[" + address + "]";
  if (!has_scheme && (!contains(address, ":") || address.ends_with(']'))) address += ":11434";
  if (address.starts_with("[::]")) address.replace(0, 4, "[::1]");
  if (address.starts_with("0.0.0.0")) address.erase(0, 7);
  return formatted("{}://{}{}{}{}", scheme, login,
                   address.empty() || address.starts_with(':') ? "127.0.0.1" : "", address, path);
}

std::string normal_url(std::string url, const Provider& provider) {
  if (url.empty()) return url;
  if (provider.protocol == Protocol::ollama) url = ollama_url(url);
  while (url.ends_with('/')) url.pop_back();
  if (provider.protocol != Protocol::openai && url.ends_with("/v1")) url.resize(url.size() - 3);
  if (!is_http(url)) {
    throw Error(ErrorCode::usage,
                formatted("the address of {} does not start with http:// or https://", provider.name),
                formatted("correct --base-url, {} or the `base_url` setting", url_variable(provider.name)));
  }
  return url;
}

bool is_same_origin(const std::string& left, const std::string& right) {
  return !left.empty() && !right.empty() &&
         (left == right || parse_url(left).origin == parse_url(right).origin);
}

}  // namespace

std::string provider_variable(std::string_view provider, std::string_view suffix) {
  std::string name;
  for (const char byte : provider) {
    const char upper = is_lower(byte) ? static_cast<char>(byte - 'a' + 'A') : byte;
    name += is_alphanumeric(byte) ? upper : '_';
  }
  return name.append(suffix);
}

Choice parse_choice(std::string_view text) {
  const std::string provider = lower_case(text.substr(0, text.find('/')));
  const bool is_known = !provider_named(provider).url.empty() ||
                        user_settings().providers.contains(provider) ||
                        !variable(url_variable(provider).c_str()).empty();
  if (!contains(text, "/") || !is_known) return {.provider = "ollama", .name = std::string(text)};
  return {.provider = provider, .name = std::string(text.substr(provider.size() + 1))};
}

Endpoint resolve_endpoint(const Choice& choice) {
  const std::string name = choice.provider.empty() ? "ollama" : lower_case(choice.provider);
  const Provider provider = provider_named(name);
  const auto stored = user_settings().providers.find(name);
  const ProviderSettings settings =
      stored == user_settings().providers.end() ? ProviderSettings() : stored->second;
  const std::string key_variable = provider_variable(name, "_API_KEY");
  const std::string own_url = normal_url(
      first_given({choice.base_url, variable(url_variable(name).c_str()), settings.base_url}), provider);
  const std::string suggested_url = own_url.empty() ? normal_url(choice.suggested_url, provider) : "";

  Endpoint endpoint{.provider = name,
                    .protocol = provider.protocol,
                    .name = choice.name,
                    .base_url = first_given({own_url, suggested_url, provider.url})};
  if (endpoint.base_url.empty()) {
    throw Error(ErrorCode::usage, formatted("hone does not know where the provider `{}` is", name),
                formatted("set {}, or choose ollama, openai or anthropic", url_variable(name)));
  }
  endpoint.is_default_url = is_same_origin(endpoint.base_url, std::string(provider.url));
  endpoint.is_suggested_url = !suggested_url.empty() && !endpoint.is_default_url;
  if (endpoint.is_suggested_url) {
    endpoint.key_hint =
        formatted("only the suite names this address, so it got no key; if you trust it, set {} to it",
                  url_variable(name));
  } else {
    endpoint.key = first_given({choice.key, variable(key_variable.c_str()), settings.key});
    endpoint.key_hint = formatted("{} {}", endpoint.key.empty() ? "set" : "check", key_variable);
  }
  return endpoint;
}

}  // namespace hone::model
