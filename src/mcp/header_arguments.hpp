#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "support/http.hpp"
#include "support/json.hpp"

// A tool's schema may ask, with `x-mcp-header`, for an argument to be repeated in an HTTP header.
namespace hone::mcp {

struct HeaderArgument {
  std::string header;
  std::vector<std::string> path;  // Of keys, from the arguments down.
};

// Nothing if the schema breaks the rules for them, in which case its tool must not be offered.
std::optional<std::vector<HeaderArgument>> header_arguments_of(const Json& schema);

std::vector<HttpHeader> argument_headers(std::span<const HeaderArgument> wanted, const Json& arguments);

}  // namespace hone::mcp
