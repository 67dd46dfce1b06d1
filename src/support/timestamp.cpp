#include "support/timestamp.hpp"

#include <array>
#include <ctime>

#include "support/format.hpp"

namespace hone {
namespace {

std::string date_and_time(std::time_t seconds) {
  std::tm utc{};
  gmtime_r(&seconds, &utc);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%T", &utc)};
}

}  // namespace

std::string timestamp() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return formatted("{}.{:03}Z", date_and_time(now.tv_sec), now.tv_nsec / 1'000'000);
}

std::string time_text(int64_t seconds) {
  return date_and_time(seconds) + "Z";
}

}  // namespace hone
