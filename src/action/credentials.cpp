#include "action/credentials.hpp"

#include "action/grants.hpp"
#include "action/user_credentials.hpp"
#include "action/vault.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/text.hpp"
#include "support/unicode.hpp"

namespace hone::action {
namespace {

// Without the mark and the line ending that an editor or `echo` adds.
std::string_view clean_value(std::string_view value) {
  if (starts_like_utf16(value) || first_invalid_byte(value) || contains(value, {"\0", 1})) {
    throw Error(ErrorCode::invalid_input, "the value is not text in UTF-8",
                "save it as UTF-8, or encode binary data in base64");
  }
  if (value.size() > largest_credential)
    throw Error(ErrorCode::invalid_input,
                formatted("the value is over the limit of {}", size_text(largest_credential)));
  if (value.starts_with(byte_order_mark)) value.remove_prefix(byte_order_mark.size());
  if (trim(value).empty())
    throw Error(ErrorCode::invalid_input, "the value is empty", "to unset it, use `hone secret remove`");
  return trim(value);
}

}  // namespace

std::vector<CredentialState> credential_states(const Manifest& manifest) {
  std::vector<CredentialState> states;
  for (const UserCredential& credential : user_credentials(manifest, granted_hosts(manifest.name)))
    states.push_back(credential.state);
  return states;
}

const CredentialField& credential_named(const Manifest& manifest, std::string_view key) {
  if (const CredentialField* field = manifest.find_credential(key)) return *field;
  std::vector<std::string_view> keys;
  for (const CredentialField& field : manifest.credentials) keys.push_back(field.key);
  // The key is not repeated, in case a value was given in its place.
  throw Error(ErrorCode::not_found, formatted("{} has no credential of that name", manifest.name),
              keys.empty() ? "it needs none" : suggestion(key, keys));
}

void store_credential(const Manifest& manifest, const std::string& key, std::string_view value) {
  const CredentialField& field = credential_named(manifest, key);
  const StoredCredential stored{
      .value = std::string(clean_value(value)), .is_secret = field.is_secret, .hosts = manifest.hosts};
  if (field.kind == "url" && !address_in(stored.value, false)) {
    throw Error(ErrorCode::invalid_input, formatted("`{}` must be an address", key),
                "write it as in https://example.com");
  }
  change_vault([&](Vault& vault) { vault[manifest.name][key] = stored; });
}

bool remove_credential(const std::string& skill, const std::string& key) {
  if (!read_vault()[skill].contains(key)) return false;
  change_vault([&](Vault& vault) {
    vault[skill].erase(key);
    if (vault[skill].empty()) vault.erase(skill);
  });
  return true;
}

std::string credential_variable(std::string_view skill, std::string_view key) {
  std::string name = formatted("HONE_SECRET_{}_{}", skill, key);
  for (char& byte : name) {
    if (is_lower(byte)) byte = static_cast<char>(byte - 'a' + 'A');
    if (!is_alphanumeric(byte)) byte = '_';
  }
  return name;
}

std::vector<ReachableHost> reachable_hosts(const Manifest& manifest) {
  using Source = ReachableHost::Source;
  const std::vector<HostPattern> granted = granted_hosts(manifest.name);
  const std::vector<UserCredential> credentials = user_credentials(manifest, granted);
  Credentials settings;
  for (const UserCredential& credential : credentials) {
    if (!credential.is_secret) settings.emplace(credential.field->key, credential.value);
  }

  std::vector<ReachableHost> hosts;
  for (const std::string& text : manifest.hosts) {
    const std::optional<HostPattern> filled = HostPattern::parse(text, settings);
    hosts.push_back({.host = filled ? filled->text() : text, .source = Source::skill});
  }
  for (const UserCredential& credential : credentials) {
    const std::optional<HostPattern> address = address_in(credential.value, credential.is_secret);
    if (!address) continue;
    hosts.push_back(
        {.host = credential.is_secret ? formatted("{{{}}}", credential.field->key) : address->text(),
         .source = Source::credential});
  }
  for (const HostPattern& host : granted) hosts.push_back({.host = host.text(), .source = Source::user});
  return hosts;
}

}  // namespace hone::action
