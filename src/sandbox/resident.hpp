#pragma once

#include "sandbox/sandbox.hpp"

// Confining a process costs several times as much as starting one. So for many commands, hone is confined
// once, and starts each of them from inside.
namespace hone::sandbox {

// The hidden command that calls serve_commands.
inline constexpr std::string_view resident_command = "sandbox-resident";

class Resident {
 public:
  // The launch must start that command as the first process of its own set of process ids.
  explicit Resident(Launch launch);

  // The command has its folder and all its variables. Nothing if the resident had gone before it got the
  // command.
  std::optional<Result> run(const Command& command);
  // False once a command has been stopped, which is done by destroying this object.
  bool is_usable() const { return is_usable_; }

 private:
  Process process_;
  bool is_usable_ = true;
};

// The inside: runs the commands that come on stdin, until that ends.
void serve_commands();

}  // namespace hone::sandbox
