#pragma once

#include <cstdint>

#include "support/json.hpp"

// Codex saves a refreshed login by renaming a file over the real one. That cannot work where only the file is
// shared, and the single-use refresh token would be spent for nothing. So it is refreshed outside the
// sandbox.
namespace hone::agent {

// When the access token of an auth.json expires, in seconds since 1970. Zero if it has none.
uint64_t codex_login_expiry(const nlohmann::json& login);

// Has this machine's Codex refresh the file. A failure shows when the agent is refused.
void refresh_codex_login(const Path& file);

}  // namespace hone::agent
