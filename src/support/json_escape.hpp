#pragma once

#include <string>
#include <string_view>

namespace hone {

// The same JSON, with each character that could steer a terminal written as an escape.
std::string escape_hidden_in_json(std::string_view text);

}  // namespace hone
