#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostic.hpp"

namespace hone {

struct Secret {
  Range range;
  std::string_view description;  // "a GitHub token".
  bool is_certain = false;       // Its form is one that only a credential has.
};

// Leaves out placeholders and well-known samples.
std::vector<Secret> find_secrets(std::string_view text);
bool is_placeholder_value(std::string_view value);

// Overwrites with asterisks, byte for byte, all that has the form of a credential, placeholder or not.
std::string mask_secrets(std::string_view text);

// The same, for only those that find_secrets finds.
std::string mask_real_secrets(std::string_view text);

// A user's text for a message: at most `characters` of its first line, masked before it is cut.
std::string shortened(std::string_view text, size_t characters = 80);

// As finder.find(range), with no credential or part of one in the excerpt. `text` is the finder's.
Span safe_span(SpanFinder& finder, std::string_view text, Range range);

}  // namespace hone
