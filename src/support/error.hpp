#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "support/diagnostic.hpp"

namespace hone {

// The `code` of an error under --json. Programs match on these, so they never change.
enum class ErrorCode : uint8_t {
  usage,
  not_found,
  invalid_input,
  in_the_way,
  missing_tool,
  io,
  internal,
  unreachable,
  limit
};

std::string_view error_code_name(ErrorCode code);

// A job that could not be done. A job whose answer is "no" returns diagnostics instead.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message, std::string hint = {});
  // Bad input at a known place.
  explicit Error(Diagnostic diagnostic);

  ErrorCode code() const { return code_; }
  const std::string& hint() const { return hint_; }
  const std::optional<Diagnostic>& diagnostic() const { return diagnostic_; }

 private:
  ErrorCode code_;
  std::string hint_;
  std::optional<Diagnostic> diagnostic_;
};

// "cannot ACTION PATH: REASON", for a failed system call.
Error io_error(std::string_view action, std::string_view path, int error_number);

}  // namespace hone
