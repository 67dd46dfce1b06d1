#include "agent/custom/transport.hpp"

#include "support/error.hpp"
#include "support/format.hpp"
#include "support/secrets.hpp"

namespace hone::agent {

std::string Exchange::in_workspace(std::string_view path) const {
  const Path workspace = sandbox.workspace();
  std::string whole = (workspace / path).lexically_normal();
  if (whole.ends_with('/')) whole.pop_back();
  if (is_within(Path(whole), workspace)) return whole;
  throw Error(ErrorCode::invalid_input,
              formatted("the engine's path `{}` leaves the workspace", shortened(path)));
}

void Exchange::time_out() const {
  constexpr int exit_code_of_timeout = 124;
  recorder.answer.exit_code = exit_code_of_timeout;
  recorder.end(Ending::timed_out, "did not finish in time", "raise `timeout_seconds`");
}

}  // namespace hone::agent
