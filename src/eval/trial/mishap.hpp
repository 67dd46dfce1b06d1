#pragma once

#include "agent/engine.hpp"
#include "support/error.hpp"

namespace hone::eval {

// Why a trial is an ERROR, where that bears on whether to try again. Any other Error is a passing one.
class Mishap : public Error {
 public:
  enum class Kind : uint8_t { passing, timeout, fatal };

  Mishap(Kind mishap_kind, const std::string& message, std::string hint = {})
      : Error(ErrorCode::unreachable, message, std::move(hint)), kind(mishap_kind) {}

  Kind kind;
};

// For an answer that was not completed. `speaker` is "the agent" or "the judge".
Mishap mishap_of(const agent::Answer& answer, std::string_view speaker);

// Throws unless a command of the suite's ended well. `what` names it.
void require_success(const sandbox::Result& result, std::string_view what);

}  // namespace hone::eval
