#pragma once

#include "cli/command.hpp"

// Flags that `run` and `eval` share.
namespace hone::cli {

Flag base_url_flag();
Flag env_flag(std::string_view help);
Flag no_sandbox_flag();

// A flag that takes one value.
Flag value_flag(std::string_view name, std::string_view value_name, std::string_view help);
// One that may be repeated.
Flag repeated_flag(std::string_view name, std::string_view value_name, std::string_view help);

// Throws a usage error unless the flag is absent or a number within the bounds.
uint64_t whole_number(const Arguments& arguments, std::string_view flag, uint64_t fallback,
                      uint64_t least = 1, uint64_t most = 1'000'000'000);

}  // namespace hone::cli
