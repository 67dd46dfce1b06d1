#include "eval/trial/mishap.hpp"

#include "sandbox/output.hpp"
#include "support/format.hpp"
#include "support/text.hpp"

namespace hone::eval {
namespace {

constexpr const char* more_time = "allow longer with `timeout_seconds`";

}  // namespace

Mishap mishap_of(const agent::Answer& answer, std::string_view speaker) {
  if (answer.ending == agent::Ending::timed_out)
    return {Mishap::Kind::timeout, formatted("{} timed out", speaker), more_time};
  return {answer.ending == agent::Ending::fatal ? Mishap::Kind::fatal : Mishap::Kind::passing,
          formatted("{} failed: {}", speaker, answer.problem),
          answer.ending == agent::Ending::limited ? "if it needs that many, raise `max_turns`" : answer.hint};
}

void require_success(const sandbox::Result& result, std::string_view what) {
  if (result.timed_out) throw Mishap(Mishap::Kind::timeout, formatted("{} timed out", what), more_time);
  if (result.exit_code == 0) return;
  sandbox::BoundedText said(2000);
  said.append(trim(trim(result.errors).empty() ? result.output : result.errors));
  throw Mishap(Mishap::Kind::passing, formatted("{} exited with {}{}{}", what, result.exit_code,
                                                said.received() == 0 ? "" : ": ", said.text()));
}

}  // namespace hone::eval
