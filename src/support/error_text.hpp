#pragma once

#include <string>

#include "support/error.hpp"

namespace hone {

// "MESSAGE; HINT", for where an error must be one text.
inline std::string with_hint(const Error& error) {
  return error.hint().empty() ? error.what() : error.what() + ("; " + error.hint());
}

}  // namespace hone
