#include "action/user_credentials.hpp"

#include "action/grants.hpp"
#include "action/vault.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace hone::action {
namespace {

// Those of the skill's hosts that the user has seen neither when storing the value nor in `hone allow`.
std::vector<std::string> unseen_hosts(const Manifest& manifest, const StoredCredential& stored,
                                      std::span<const HostPattern> granted) {
  std::vector<HostPattern> seen(granted.begin(), granted.end());
  for (const std::string& text : stored.hosts) {
    if (const auto pattern = HostPattern::parse(text)) seen.push_back(*pattern);
  }
  std::vector<std::string> unseen;
  for (const std::string& text : manifest.hosts) {
    const std::optional<HostPattern> host = HostPattern::parse(text);
    const auto covers = [&](const HostPattern& pattern) { return host && pattern.covers(*host); };
    if (!is_one_of(text, stored.hosts) && std::ranges::none_of(seen, covers)) unseen.push_back(text);
  }
  return unseen;
}

}  // namespace

std::vector<UserCredential> user_credentials(const Manifest& manifest, std::span<const HostPattern> granted) {
  std::optional<Vault> vault;
  std::vector<UserCredential> credentials;
  for (const CredentialField& field : manifest.credentials) {
    UserCredential& credential = credentials.emplace_back(UserCredential{
        .field = &field,
        .value = std::string(trim(variable(credential_variable(manifest.name, field.key).c_str()))),
        .is_secret = field.is_secret});
    if (!credential.value.empty()) {
      credential.state = CredentialState::environment;
      continue;
    }
    if (!vault) vault = read_vault();
    const StoredCredential& stored = (*vault)[manifest.name][field.key];
    if (stored.value.empty()) continue;
    credential.is_secret = field.is_secret || stored.is_secret;
    credential.new_hosts = unseen_hosts(manifest, stored, granted);
    credential.state = credential.new_hosts.empty() ? CredentialState::stored : CredentialState::withheld;
    if (credential.state == CredentialState::stored) credential.value = stored.value;
  }
  return credentials;
}

std::optional<HostPattern> address_in(std::string_view value, bool is_secret) {
  if (const std::optional<Origin> origin = origin_of(value)) return HostPattern(origin->endpoint);
  // Many tokens and passwords have the form of a host name.
  const std::optional<Endpoint> endpoint = is_secret ? std::nullopt : parse_endpoint(value);
  const bool is_address =
      endpoint && (value.find_first_of(".:") != std::string_view::npos || value == "localhost");
  return is_address ? std::optional(HostPattern(*endpoint)) : std::nullopt;
}

}  // namespace hone::action
