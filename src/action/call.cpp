#include "action/call.hpp"

#include "support/environment.hpp"
#include "support/error.hpp"
#include "support/format.hpp"
#include "support/json.hpp"

namespace hone::action {
namespace {

constexpr size_t megabyte = 1'000'000;

size_t setting(const char* name, size_t fallback, size_t most) {
  const size_t value = number_variable(name, fallback);
  if (value > most) throw Error(ErrorCode::usage, formatted("{} can be at most {}", name, most));
  return value;
}

std::chrono::seconds seconds_setting(const char* name, std::chrono::milliseconds fallback) {
  return std::chrono::seconds(setting(name, static_cast<size_t>(fallback.count() / 1000), 86'400));
}

}  // namespace

Limits limits_from_environment() {
  const Limits usual;
  return {.time = seconds_setting("HONE_CALL_SECONDS", usual.time),
          .computing = seconds_setting("HONE_COMPUTE_SECONDS", usual.computing),
          .memory_bytes = setting("HONE_CALL_MEGABYTES", usual.memory_bytes / megabyte, 100'000) * megabyte,
          .body_bytes = setting("HONE_BODY_MEGABYTES", usual.body_bytes / megabyte, 1000) * megabyte};
}

std::string failure_json(const Failure& failure) {
  return formatted(R"({{"ok":false,"code":{},"error":{}{}{}}})", json_quoted(failure.code),
                   json_quoted(failure.message), failure.details.empty() ? "" : R"(,"details":)",
                   failure.details);
}

}  // namespace hone::action
