#include "agent/custom/api_key.hpp"

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"

#include "support/url.hpp"

namespace hone::agent {
namespace {

std::string given_key(const EngineSettings& settings) {
  if (!settings.model.key.empty()) return settings.model.key;
  const auto found = settings.granted.find(model::provider_variable(settings.model.provider, "_API_KEY"));
  return found == settings.granted.end() ? "" : found->second;
}

// A suite's .env is granted too, so a variable counts only if hone's own environment agrees with it.
bool is_named_by_user(const std::string& origin, const EngineSettings& settings) {
  const auto leads_there = [&](const std::string& address) {
    return is_http(address) && parse_url(address).origin == origin;
  };
  return leads_there(settings.model.base_url) ||
         std::ranges::any_of(settings.granted, [&](const auto& entry) {
           return variable(entry.first.c_str()) == entry.second && leads_there(entry.second);
         });
}

}  // namespace

std::string custom_api_key(const EngineSettings& settings, const Templates& templates) {
  const CustomSettings& custom = *settings.custom;
  if (!asks_for(custom, "api_key")) return "";
  std::string key = given_key(settings);
  if (key.empty() || !custom.is_http) return key;
  const std::string origin = parse_url(templates.expand(custom.url)).origin;
  if (is_named_by_user(origin, settings)) return key;
  throw Error(ErrorCode::usage, formatted("only the suite names {}, so it is not sent your key", origin),
              formatted("if you trust it, export ENGINE_URL={} and pass --env ENGINE_URL", origin));
}

}  // namespace hone::agent
