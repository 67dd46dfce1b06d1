#include "support/error.hpp"

#include <cerrno>
#include <system_error>

#include "support/format.hpp"
#include "support/paths.hpp"
#include "support/url.hpp"

namespace hone {
namespace {

std::string next_step(int error_number) {
  switch (error_number) {
    case EACCES:
    case EPERM:
      return "check its owner and permissions, and those of its folder";
    case ENOSPC:
    case EDQUOT:
      return "free some disk space, then run the command again";
    case ENOENT:
      return "check the path, and that no link on it is broken";
    default:
      return "";
  }
}

}  // namespace

std::string_view error_code_name(ErrorCode code) {
  constexpr std::string_view names[] = {"USAGE_ERROR",    "NOT_FOUND",    "INVALID_INPUT",
                                        "IN_THE_WAY",     "MISSING_TOOL", "IO_ERROR",
                                        "INTERNAL_ERROR", "UNREACHABLE",  "LIMIT_REACHED"};
  return names[static_cast<size_t>(code)];
}

Error::Error(ErrorCode code, const std::string& message, std::string hint)
    : std::runtime_error(without_credentials(message)), code_(code), hint_(std::move(hint)) {}

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(formatted("{}:{}:{}: {}", display_path(diagnostic.path), diagnostic.span.line,
                                   diagnostic.span.column, diagnostic.message)),
      code_(ErrorCode::invalid_input),
      hint_(diagnostic.hint),
      diagnostic_(std::move(diagnostic)) {}

Error io_error(std::string_view action, std::string_view path, int error_number) {
  const std::string reason = lower_case(std::generic_category().message(error_number));
  return {ErrorCode::io, formatted("cannot {} {}: {}", action, display_path(path), reason),
          next_step(error_number)};
}

}  // namespace hone
