#include "model/user_settings.hpp"

#include "support/files.hpp"
#include "support/settings_file.hpp"

namespace hone::model {
namespace {

void read_providers(const SettingsFile& file, const YamlNode& node, UserSettings& settings) {
  for (const auto& [name, fields] : node.entries) {
    ProviderSettings& provider = settings.providers[lower_case(name.text)];
    if (const YamlEntry* url = fields.find("base_url")) provider.base_url = file.text(url->value);
    if (const YamlEntry* key = fields.find("api_key")) provider.key = file.text(key->value);
  }
}

void read_own(const SettingsFile& file, UserSettings& settings) {
  constexpr std::string_view keys[] = {"version", "model", "providers"};
  constexpr std::string_view provider_keys[] = {"base_url", "api_key"};
  for (const auto& [key, value] : file.entries(file.root(), keys)) {
    if (key.text == "version" && file.count(value) != 1)
      throw file.error_at(value.range, "these settings are for a newer hone", "update hone");
    if (key.text == "model") settings.model = file.text(value);
    if (key.text != "providers") continue;
    if (!value.is_map()) file.entries(value, {});
    for (const YamlEntry& provider : value.entries) file.entries(provider.value, provider_keys);
    read_providers(file, value, settings);
  }
}

UserSettings read_settings() {
  UserSettings settings;
  if (const Path path = home_folder() / ".skilled/credentials.yaml"; is_file(path)) {
    const SettingsFile file(path);
    if (const YamlEntry* providers = file.root().find("providers"))
      read_providers(file, providers->value, settings);
  }
  if (is_taken(user_settings_file())) read_own(SettingsFile(user_settings_file()), settings);
  return settings;
}

}  // namespace

Path user_settings_file() {
  return config_folder() / "settings.yaml";
}

const UserSettings& user_settings() {
  static const UserSettings settings = read_settings();
  return settings;
}

}  // namespace hone::model
