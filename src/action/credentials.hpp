#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "action/manifest.hpp"

// What the user has given a skill: credentials, and hosts. Each function reads or writes the user's files,
// and throws an Error if it cannot.
namespace hone::action {

using Credentials = std::map<std::string, std::string>;

inline constexpr size_t largest_credential = 64'000;

enum class CredentialState : uint8_t {
  unset,
  stored,
  environment,  // HONE_SECRET_<SKILL>_<KEY>, which outranks the vault.
  withheld,     // Stored, but this version of the skill reaches further than the user agreed to.
};

// One for each of manifest.credentials, in order.
std::vector<CredentialState> credential_states(const Manifest& manifest);

// Throws if the skill declares no such credential.
const CredentialField& credential_named(const Manifest& manifest, std::string_view key);

// Ties the value to the hosts that this version reaches, which the caller must have shown. Refuses a key that
// the skill does not declare, and an empty or oversized value.
void store_credential(const Manifest& manifest, const std::string& key, std::string_view value);
// False if there was none.
bool remove_credential(const std::string& skill, const std::string& key);

std::string credential_variable(std::string_view skill, std::string_view key);

struct ReachableHost {
  enum class Source : uint8_t { skill, credential, user };

  std::string host;  // As in "*.example.com" or "localhost:3100". "*" is any public host.
  Source source = Source::skill;
};

// With `{credential}` parts filled in as far as they are set and are no secrets.
std::vector<ReachableHost> reachable_hosts(const Manifest& manifest);

}  // namespace hone::action
