#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "support/paths.hpp"

// One encrypted file of credentials. Each function throws an Error if it cannot use the file or its key.
namespace hone::action {

struct StoredCredential {
  std::string value;
  // These two are as the skill had them when the value was stored, and no later version can change them.
  bool is_secret = true;
  std::vector<std::string> hosts;
};

// By skill, then by key.
using Vault = std::map<std::string, std::map<std::string, StoredCredential>>;

const Path& vault_file();

Vault read_vault();
// Under a lock, so that no other change is lost. The first change makes the key.
void change_vault(const std::function<void(Vault&)>& change);

}  // namespace hone::action
