#pragma once

#include "eval/trial/scrubber.hpp"
#include "eval/trial/simulator.hpp"

namespace hone::eval {

// The user's side of a case, from its first message to its last.
struct Dialogue {
  const Case& subject;
  agent::Conversation& conversation;
  bool can_resume = true;
  bool exit_code_is_its_own =
      false;                  // A case may expect a custom engine to fail. Any other has then crashed.
  std::string awaited_skill;  // If given, the agent is stopped once it is known whether it activates this.
  const Simulator* simulator = nullptr;
  std::function<Scrubber()> scrubber;  // Asked after each answer, since a login may be renewed in one.
  Deadline deadline;

  // These grow as it goes, so they hold what happened even if it throws.
  Trial& trial;
  Evidence& evidence;
  Tree& artifacts;

  // Throws an Error if the agent, a capture or the simulated user fails.
  void hold();

 private:
  std::string exchange(std::span<const std::string> messages, Deadline limit);
  bool take_turn(const Turn& turn, bool is_simulated, sandbox::Variables& captured);
  void take_written_turns();
  void follow_simulated_user();
  void send_all_at_once();
};

}  // namespace hone::eval
