#include "action/failures.hpp"

#include "support/format.hpp"

namespace hone::action {
namespace {

Failure over_limit(const char* code, std::string message) {
  return {.kind = FailureKind::over_limit, .code = code, .message = std::move(message)};
}

std::string seconds_text(std::chrono::milliseconds time) {
  return counted(static_cast<size_t>(std::chrono::ceil<std::chrono::seconds>(time).count()), "second");
}

}  // namespace

Failure time_failure(const Limits& limits) {
  return over_limit("TIME_LIMIT",
                    formatted("The call took more than {} (HONE_CALL_SECONDS)", seconds_text(limits.time)));
}

Failure computing_failure(const Limits& limits) {
  return over_limit("TIME_LIMIT", formatted("The call computed for more than {} (HONE_COMPUTE_SECONDS)",
                                            seconds_text(limits.computing)));
}

Failure memory_failure(const Limits& limits) {
  return over_limit("MEMORY_LIMIT", formatted("The call took more than {} of memory (HONE_CALL_MEGABYTES)",
                                              size_text(limits.memory_bytes)));
}

Failure size_failure(std::string_view what, const Limits& limits) {
  return over_limit("SIZE_LIMIT", formatted("{} is over the limit of {} (HONE_BODY_MEGABYTES)", what,
                                            size_text(limits.body_bytes)));
}

Failure crash_failure() {
  return {.kind = FailureKind::crashed, .code = "WORKER_CRASHED", .message = "The skill's worker crashed"};
}

Failure interrupted_failure() {
  Failure failure = crash_failure();
  failure.message +=
      " during this call, which may already have changed something. Check before you repeat it";
  return failure;
}

Failure busy_failure(std::string_view cause) {
  return {
      .kind = FailureKind::busy, .code = "BUSY", .message = formatted("The call could not start: {}", cause)};
}

RequestError too_much_in_flight() {
  return {.code = "SIZE_LIMIT", .message = "too many large requests and responses are in flight at once"};
}

}  // namespace hone::action
