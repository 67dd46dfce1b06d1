#pragma once

#include <thread>

#include "support/files.hpp"
#include "support/process.hpp"

namespace hone::sandbox {

// A command that is conversed with by polling. Its calls may throw, which ends the conversation.
class PolledCommand {
 public:
  PolledCommand() = default;
  PolledCommand(const PolledCommand&) = delete;
  PolledCommand& operator=(const PolledCommand&) = delete;
  virtual ~PolledCommand() = default;

  virtual void send(std::string_view bytes) = 0;
  // Appends what it has written since the last call. False once it has ended.
  virtual bool receive(std::string& buffer) = 0;
};

// Lets a Process of this machine stand for such a command: a thread carries the bytes between them.
class Relay {
 public:
  explicit Relay(std::unique_ptr<PolledCommand> command);

  // Starts the stand-in, which must end before this object does. Call it once.
  std::unique_ptr<Process> connect();

 private:
  void carry(const std::stop_token& stop, const Descriptor& input, const Descriptor& output);

  std::unique_ptr<PolledCommand> command_;
  TemporaryFolder pipes_;
  std::jthread thread_;
};

}  // namespace hone::sandbox
