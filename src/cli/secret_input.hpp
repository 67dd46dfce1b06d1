#pragma once

#include "action/manifest.hpp"
#include "cli/console.hpp"

namespace hone::cli {

// All of stdin, or on a terminal the answer to a prompt, which for a secret is not shown as it is typed.
std::string read_credential(const action::CredentialField& field, Console& console);

}  // namespace hone::cli
