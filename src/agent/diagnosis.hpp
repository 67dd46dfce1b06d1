#pragma once

#include <cstdint>
#include <string_view>

namespace hone::agent {

// Why an outside agent failed. All but the first would stop every other trial too.
enum class Cause : uint8_t { other, login, spending, model };

// Agents give little but a sentence, so this goes by their words and those of the providers. Pass it only
// text that is known to be an error: an answer may well be about rate limits. `status` is HTTP's, or zero.
Cause diagnose(uint64_t status, std::string_view error);

}  // namespace hone::agent
