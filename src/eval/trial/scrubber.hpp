#pragma once

#include "agent/engine.hpp"
#include "eval/trial/trial.hpp"

namespace hone::eval {

// Takes the user's keys out of whatever comes from a sandbox, before a judge or a report sees it.
class Scrubber {
 public:
  void add(std::string_view secret);
  // Those whose names say that they are secret.
  void add(const sandbox::Variables& variables);

  void scrub(std::string& bytes) const;
  // Its texts are also made valid UTF-8, which patterns need.
  void scrub(agent::Answer& answer) const;
  void scrub(Trial& trial) const;

 private:
  std::vector<std::string> secrets_;
};

bool is_secret_variable(std::string_view name);

}  // namespace hone::eval
