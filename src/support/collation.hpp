#pragma once

#include <string_view>

namespace hone {

// The order of JavaScript's localeCompare in English: `scripts` comes before `SKILL.md`.
bool collates_before(std::string_view left, std::string_view right);

// The same, always through ICU, which collates_before loads only for text beyond printable ASCII.
bool icu_collates_before(std::string_view left, std::string_view right);

}  // namespace hone
