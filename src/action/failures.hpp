#pragma once

#include <string_view>

#include "action/call.hpp"

// The failures that hone itself gives a call. One for a limit names the setting that moves it.
namespace hone::action {

Failure time_failure(const Limits& limits);
Failure computing_failure(const Limits& limits);
Failure memory_failure(const Limits& limits);
// `what` is as in "The result".
Failure size_failure(std::string_view what, const Limits& limits);

// For the call that was running when its worker died, and for one that cannot safely be run again.
Failure crash_failure();
Failure interrupted_failure();
Failure busy_failure(std::string_view cause);

// Why one request of a call failed. The skill sees it as a rejected promise.
struct RequestError {
  std::string code = "HTTP_ERROR";
  std::string message;
};

RequestError too_much_in_flight();

}  // namespace hone::action
