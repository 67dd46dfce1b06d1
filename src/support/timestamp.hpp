#pragma once

#include <string>

namespace hone {

// The time now, as in 2027-01-31T09:05:00.250Z.
std::string timestamp();

}  // namespace hone
