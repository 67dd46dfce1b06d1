#pragma once

#include "action/redactor.hpp"
#include "agent/engine.hpp"
#include "eval/trial/trial.hpp"

namespace hone::eval {

// Takes the user's keys out of whatever comes from a sandbox, before a model or a report sees it.
class Scrubber {
 public:
  void add(std::string_view secret);
  // Those whose names say that they are secret, and whatever has the form of a credential in the others.
  void add(const sandbox::Variables& variables);

  void scrub(std::string& bytes) const;
  std::string scrubbed(std::string_view bytes) const;
  void scrub(agent::Answer& answer) const;
  void scrub(Trial& trial) const;

 private:
  std::vector<std::string> secrets_;
  std::shared_ptr<const action::Redactor> redactor_;  // Shared, since each trial takes copies.
};

inline constexpr std::string_view redaction = "[redacted]";

}  // namespace hone::eval
