#pragma once

#include "eval/suite/suite.hpp"
#include "eval/trial/scrubber.hpp"

namespace hone::eval {

// A model that plays the user.
class Simulator {
 public:
  // Throws if its model cannot be had.
  explicit Simulator(const SimulatorSettings& settings);

  // With an instruction, it must write something. Without one, nothing means that it is satisfied.
  std::optional<std::string> next_message(const std::string& scenario, const std::string& instruction,
                                          const Scrubber& scrubber, Trial& trial, Deadline deadline) const;

  const model::Endpoint& endpoint() const { return endpoint_; }

 private:
  model::Endpoint endpoint_;
  std::chrono::seconds timeout_;
};

}  // namespace hone::eval
