#pragma once

#include <span>

#include "sandbox/sandbox.hpp"
#include "support/error.hpp"

// A skill, a suite or a repository's file reads only the variables that the user grants it.
namespace hone::agent {

// Each word is NAME=VALUE, or the NAME of a variable of hone's own, which must be set.
sandbox::Variables grant_variables(std::span<const std::string> words);

// Replaces ${NAME}, ${NAME:-fallback}, and a text that is all $NAME. Throws for one that was not granted.
std::string expand_granted(std::string_view text, const sandbox::Variables& granted);

Error not_granted(std::string_view name);

}  // namespace hone::agent
