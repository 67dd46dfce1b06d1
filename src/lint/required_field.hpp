#pragma once

#include "lint/check.hpp"

namespace hone::lint {

// Reports a field that is absent, blank, or not text.
void require_text(Check& check, std::string_view key, Flaw flaw, std::string hint);

}  // namespace hone::lint
