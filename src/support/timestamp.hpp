#pragma once

#include <cstdint>
#include <string>

namespace hone {

// The time now, as in 2027-01-31T09:05:00.250Z.
std::string timestamp();
// Seconds since 1970, as in 2027-01-31T09:05:00Z.
std::string time_text(int64_t seconds);

}  // namespace hone
