#pragma once

#include "support/json.hpp"

namespace hone {

// In block style, for people to read and edit.
std::string yaml_text(const Json& value);

}  // namespace hone
