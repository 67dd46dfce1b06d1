#include "action/access.hpp"

#include "action/grants.hpp"
#include "action/user_credentials.hpp"
#include "action/vault.hpp"
#include "support/files.hpp"
#include "support/format.hpp"

namespace hone::action {
namespace {

// As in https://user:password@example.com, which may be stored in a field that is no secret.
std::string_view password_in(std::string_view address) {
  if (!contains(address, "://")) return "";
  address.remove_prefix(address.find("://") + 3);
  const size_t at = address.substr(0, address.find('/')).rfind('@');
  if (at == std::string_view::npos) return "";
  const std::string_view user = address.substr(0, at);
  // With no password, the user is a token.
  return user.substr(user.find(':') + 1);
}

void add_credential(Access& access, const std::string& key, const std::string& value, bool is_secret,
                    std::vector<HostPattern>& addresses) {
  if (value.empty()) return;
  access.credentials.emplace(key, value);
  if (is_secret) access.secrets.push_back(value);
  if (const std::string_view password = password_in(value); !password.empty()) {
    access.secrets.emplace_back(password);
    access.secrets.push_back(percent_decode(password));
  }
  if (const std::optional<HostPattern> address = address_in(value, is_secret)) addresses.push_back(*address);
}

std::string set_command(const LoadedSkill& skill, std::string_view key) {
  return formatted("`hone secret set {} {}`", operand_for(skill), key);
}

Error withheld(const LoadedSkill& skill, const UserCredential& credential) {
  const std::string& key = credential.field->key;
  return {ErrorCode::invalid_input,
          formatted(
              "The credential {} is withheld: this {} reaches {}, which it did not when the value was stored",
              key, skill.manifest.name, join(credential.new_hosts, ", ")),
          formatted("if you trust that, run {} again", set_command(skill, key))};
}

void refuse_if_incomplete(const LoadedSkill& skill, const Access& access, bool is_supplied) {
  std::vector<std::string> missing;
  std::string first_key;
  for (const CredentialField& field : skill.manifest.credentials) {
    if (!field.is_required || access.credentials.contains(field.key)) continue;
    if (missing.empty()) first_key = field.key;
    missing.push_back(field.label == field.key ? field.key : formatted("{} ({})", field.key, field.label));
  }
  if (missing.empty()) return;
  throw Error(ErrorCode::not_found,
              formatted("Missing credentials for {}: {}", access.skill, join(missing, ", ")),
              is_supplied ? "a call that brings credentials must bring them all"
                          : formatted("run {}, or set {}", set_command(skill, first_key),
                                      credential_variable(access.skill, first_key)));
}

}  // namespace

Reach Access::browsing_reach() const {
  Reach wider = reach;
  if (secrets.empty()) wider.public_hosts.emplace_back(Endpoint{.host = "*"});
  return wider;
}

Access access_for(const LoadedSkill& skill, const std::optional<Credentials>& supplied) {
  const Manifest& manifest = skill.manifest;
  Access access{.skill = manifest.name, .reach = {.trusted_hosts = granted_hosts(manifest.name)}};
  if (supplied) {
    for (const auto& [key, value] : *supplied) {
      const CredentialField* field = manifest.find_credential(key);
      add_credential(access, key, value, field == nullptr || field->is_secret, access.reach.public_hosts);
    }
  } else {
    for (const UserCredential& credential : user_credentials(manifest, access.reach.trusted_hosts)) {
      if (credential.state == CredentialState::withheld) throw withheld(skill, credential);
      add_credential(access, credential.field->key, credential.value, credential.is_secret,
                     access.reach.trusted_hosts);
    }
  }
  refuse_if_incomplete(skill, access, supplied.has_value());
  for (const std::string& text : manifest.hosts) {
    if (const auto host = HostPattern::parse(text, access.credentials))
      access.reach.public_hosts.push_back(*host);
  }
  return access;
}

AccessStamp AccessStamp::now() {
  // Each is replaced whole, so a change gives it another inode than it had.
  const auto identity = [](const Path& path) {
    const FileStatus status = status_of(path.native());
    return std::pair(status.inode, status.changed);
  };
  AccessStamp stamp;
  stamp.files_ = {identity(vault_file()), identity(grants_file())};
  return stamp;
}

}  // namespace hone::action
