#include "support/timestamp.hpp"

#include <array>
#include <ctime>

#include "support/format.hpp"

namespace hone {

std::string timestamp() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  std::tm utc{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
  return formatted("{}.{:03}Z", text.data(), now.tv_nsec / 1'000'000);
}

}  // namespace hone
