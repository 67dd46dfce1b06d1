#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "action/host_pattern.hpp"

namespace hone::action {

// What the user has set for one of a skill's credentials.
struct UserCredential {
  const CredentialField* field = nullptr;
  CredentialState state = CredentialState::unset;
  std::string value;  // Empty unless the skill may have it.
  bool is_secret = true;
  std::vector<std::string> new_hosts;  // Why it is withheld.
};

// One for each of manifest.credentials, from the environment and the vault.
std::vector<UserCredential> user_credentials(const Manifest& manifest, std::span<const HostPattern> granted);

// The address that a credential is, if it is one. That depends on the value, and not on what the skill calls
// it.
std::optional<HostPattern> address_in(std::string_view value, bool is_secret);

}  // namespace hone::action
