#pragma once

#include <cstddef>
#include <string_view>

namespace hone {

// Empty if it is not set.
std::string_view variable(const char* name);

// Throws a usage error if it is set to anything but a whole number above zero.
size_t number_variable(const char* name, size_t fallback);

}  // namespace hone
